#include "conformance/cases/case_folder.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "conformance/cases/errors.h"
#include "conformance/cases/npy.h"
#include "conformance/cases/settings.h"
#include "conformance/cases/suite_file.h"

namespace etalon {
namespace {

namespace fs = std::filesystem;

constexpr char kModelName[] = "model.tflite";
constexpr char kSettingsName[] = "case.json";

std::string ArrayName(absl::string_view role, size_t index) {
  return absl::StrCat(role, index, ".npy");
}

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

// Either file marks one, so that a case that has lost the other is an error and not a silent skip.
bool IsCaseFolder(const fs::path& folder) {
  return Exists(folder / kModelName) || Exists(folder / kSettingsName);
}

absl::StatusOr<std::vector<Array>> ReadArrays(const fs::path& folder, absl::string_view role) {
  std::vector<Array> arrays;
  for (fs::path path; Exists(path = folder / ArrayName(role, arrays.size()));) {
    ETALON_ASSIGN(const std::string bytes, ReadFile(path));
    ETALON_ASSIGN(arrays.emplace_back(), In(path.string(), ParseNpy(bytes)));
  }
  return arrays;
}

absl::Status FindCases(const fs::path& folder, int depth, std::vector<Case>& cases) {
  if (IsCaseFolder(folder)) {
    ETALON_ASSIGN(cases.emplace_back(), ReadCaseFolder(folder));
    return absl::OkStatus();
  }
  constexpr int kMaxDepth = 16;
  if (depth == kMaxDepth)
    return Error(folder.string(), ": folders nest more than ", kMaxDepth, " deep");
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator child(folder, error); !error && child != fs::directory_iterator();
       child.increment(error)) {
    const std::string name = child->path().filename();
    // Archives made on macOS carry a shadow tree.
    if (std::error_code ignored;
        name[0] != '.' && name != "__MACOSX" && child->is_directory(ignored)) {
      children.push_back(child->path());
    }
  }
  if (error) return Error("cannot read ", folder.string(), ": ", error.message());
  std::sort(children.begin(), children.end());
  for (const fs::path& child : children) ETALON_TRY(FindCases(child, depth + 1, cases));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Case>> UnlessEmpty(const std::string& path, std::vector<Case> cases) {
  if (cases.empty()) return Error(path, ": it holds no cases");
  return cases;
}

}  // namespace

absl::StatusOr<Case> ReadCaseFolder(const std::string& folder) {
  const fs::path path = folder;
  Case result;
  result.name = (fs::absolute(path) / "").lexically_normal().parent_path().filename();
  result.origin = folder;
  ETALON_ASSIGN(result.model, ReadFile(path / kModelName));
  ETALON_ASSIGN(const std::string settings, ReadFile(path / kSettingsName));
  ETALON_ASSIGN(result,
                In((path / kSettingsName).string(), WithSettings(std::move(result), settings)));
  ETALON_ASSIGN(result.inputs, ReadArrays(path, "input"));
  ETALON_ASSIGN(result.expected, ReadArrays(path, "expected"));
  if (!result.is_judged()) return Error(folder, ": expected0.npy is missing");
  return result;
}

void AppendCaseFiles(const Case& source, std::vector<NamedBytes>& files) {
  const auto add = [&](absl::string_view name, std::string bytes) {
    files.push_back({absl::StrCat(source.name, "/", name), std::move(bytes)});
  };
  add(kModelName, source.model);
  for (size_t i = 0; i < source.inputs.size(); ++i)
    add(ArrayName("input", i), ToNpy(source.inputs[i]));
  for (size_t i = 0; i < source.expected.size(); ++i) {
    add(ArrayName("expected", i), ToNpy(source.expected[i]));
  }
  add(kSettingsName, SettingsText(source));
}

absl::StatusOr<std::vector<Case>> ReadCases(const std::string& path) {
  std::vector<Case> cases;
  if (std::error_code error; fs::is_directory(path, error)) {
    ETALON_TRY(FindCases(path, 0, cases));
  } else {
    ETALON_ASSIGN(const std::string bytes, ReadFile(path));
    return ReadSuite(path, bytes);
  }
  return UnlessEmpty(path, std::move(cases));
}

absl::StatusOr<std::vector<Case>> ReadSuite(const std::string& path, absl::string_view bytes) {
  ETALON_ASSIGN(std::vector<Case> cases, In(path, ParseSuite(bytes)));
  for (Case& next : cases) next.origin = path;
  return UnlessEmpty(path, std::move(cases));
}

absl::Status FilterCases(const std::string& pattern, std::vector<Case>& cases) {
  const bool is_glob = pattern.find_first_of("*?[") != pattern.npos;
  const std::string glob = is_glob ? pattern : absl::StrCat("*", pattern, "*");
  const auto differs = [&](const Case& next) {
    return fnmatch(glob.c_str(), next.name.c_str(), FNM_CASEFOLD) != 0;
  };
  cases.erase(std::remove_if(cases.begin(), cases.end(), differs), cases.end());
  return cases.empty() ? Error("no case's name matches '", pattern, "'") : absl::OkStatus();
}

}  // namespace etalon
