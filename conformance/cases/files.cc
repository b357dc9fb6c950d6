#include "conformance/cases/files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "conformance/cases/errors.h"

namespace etalon {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

// Notes each thing that it creates, outermost first.
absl::Status CreateFolders(const fs::path& folder, std::vector<fs::path>& created) {
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return absl::OkStatus();
  ETALON_TRY(CreateFolders(folder.parent_path(), created));
  if (fs::create_directory(folder, error)) created.push_back(folder);
  return error ? Error("cannot create ", folder.string(), ": ", error.message()) : absl::OkStatus();
}

fs::path Unfinished(const fs::path& path) { return absl::StrCat(path.string(), ".part", getpid()); }

absl::Status WriteUnfinished(const fs::path& path, const std::string& bytes,
                             std::vector<fs::path>& created) {
  ETALON_TRY(CreateFolders(path.parent_path(), created));
  if (std::error_code error; fs::is_directory(path, error)) {
    return Error("cannot write ", path.string(), ": it is a folder");
  }
  created.push_back(Unfinished(path));
  File file(std::fopen(created.back().c_str(), "wb"));
  if (file == nullptr || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fclose(file.release()) != 0) {
    return Error("cannot write ", path.string(), ": ", std::strerror(errno));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  const auto too_large = [&] { return Error(path, ": it is over the limit of 2 GiB"); };
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (!error && size >= INT32_MAX) return too_large();
  const File file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  bytes.reserve(error ? 0 : size);
  // In pieces, since a pipe has no size.
  while (file != nullptr && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    char piece[1 << 16];
    bytes.append(piece, std::fread(piece, 1, sizeof(piece), file.get()));
    if (bytes.size() >= INT32_MAX) return too_large();
  }
  if (file == nullptr || std::ferror(file.get()) != 0) {
    return Error("cannot read ", path, ": ", std::strerror(errno));
  }
  return bytes;
}

absl::Status WriteFiles(const std::string& folder, const std::vector<NamedBytes>& files) {
  std::vector<fs::path> created;
  absl::Status status;
  for (const NamedBytes& file : files) {
    if (status.ok()) status = WriteUnfinished(fs::path(folder) / file.path, file.bytes, created);
  }
  std::error_code error;
  for (const NamedBytes& file : files) {
    if (!status.ok()) break;
    const fs::path path = fs::path(folder) / file.path;
    fs::rename(Unfinished(path), path, error);
    if (error) status = Error("cannot write ", path.string(), ": ", error.message());
  }
  for (; !status.ok() && !created.empty(); created.pop_back()) fs::remove(created.back(), error);
  return status;
}

}  // namespace etalon
