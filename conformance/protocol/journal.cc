#include "conformance/protocol/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "absl/strings/match.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/harness/hash.h"
#include "conformance/protocol/frames.h"

namespace etalon::protocol {
namespace {

// Frames follow, so a record that was cut short is passed over like any damage.
constexpr absl::string_view kTitle = "Etalon journal 1\n";

uint64_t KeyOf(const std::string& request) {
  Hash hash;
  hash.Add(AsBytes(request));
  return hash.value();
}

absl::Status Append(const Descriptor& file, const std::string& path, absl::string_view bytes) {
  if (write(file.number(), bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size())) {
    return absl::OkStatus();
  }
  return Error("cannot write ", path, ": ", std::strerror(errno));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Journal>> Journal::Open(const std::string& path) {
  auto journal = std::make_unique<Journal>();
  journal->path_ = path;
  journal->file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (std::error_code error;
      journal->file_.number() >= 0 && !std::filesystem::is_regular_file(path, error)) {
    return Error(path, " is not a file of --resume");
  }
  if (journal->file_.number() < 0) return Error("cannot write ", path, ": ", std::strerror(errno));
  ETALON_ASSIGN(const std::string bytes, ReadFile(path));
  if (bytes.empty()) {
    journal->is_empty_ = true;
    ETALON_TRY(Append(journal->file_, path, kTitle));
  } else if (!absl::StartsWith(bytes, kTitle)) {
    return Error(path, " is not a file of --resume");
  }
  FrameReader reader;
  reader.Add(bytes);
  while (const std::optional<Frame> frame = reader.Next()) {
    ETALON_ASSIGN(journal->earlier_[uint64_t{frame->header.id} << 32 | frame->header.offset],
                  In(path, ParseResult(frame->payload)));
  }
  return journal;
}

Journal::~Journal() {
  if (is_empty_) unlink(path_.c_str());
}

std::optional<Result> Journal::Find(const std::string& request) const {
  const auto found = earlier_.find(KeyOf(request));
  return found == earlier_.end() ? std::nullopt : std::optional(found->second);
}

absl::Status Journal::Add(const std::string& request, const Result& result) {
  const uint64_t key = KeyOf(request);
  const std::lock_guard lock(mutex_);
  is_empty_ = false;
  return Append(file_, path_,
                Encode({'r', static_cast<uint32_t>(key >> 32), static_cast<uint32_t>(key), 0},
                       ResultMessage(result)));
}

}  // namespace etalon::protocol
