#include "fuzz/finding.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "conformance/checking/table.h"
#include "conformance/harness/hash.h"
#include "conformance/shrinking/failure.h"

namespace etalon::fuzz {
namespace {

std::string FolderName(const std::string& signature) {
  constexpr size_t kLongest = 60;
  std::string words = absl::AsciiStrToLower(signature);
  std::replace_if(words.begin(), words.end(), [](char c) { return !absl::ascii_isalnum(c); }, ' ');
  Hash hash;
  hash.Add(AsBytes(signature));
  return absl::StrFormat(
      "%s_%06x",
      absl::StrJoin(absl::StrSplit(words, ' ', absl::SkipEmpty()), "_").substr(0, kLongest),
      hash.value() >> 40);
}

}  // namespace

absl::StatusOr<std::string> SaveFinding(
    const Finding& finding, const std::string& findings,
    const std::function<std::string(const Specimen&)>& failure_of) {
  const std::string name = FolderName(Signature(finding.failure));
  std::string folder = std::filesystem::absolute(findings) / name;
  if (std::error_code error; std::filesystem::exists(folder + "/finding.txt", error)) return folder;

  const auto save = [&](Specimen specimen) {
    std::vector<NamedBytes> files = {
        {name + "/fuzz_input", specimen.input},
        {name + "/finding.txt",
         absl::StrCat("./bazelw run //fuzz -- ", finding.fuzzer.name, " ", finding.target_flags,
                      " --repeat ", ShellWord(folder + "/fuzz_input"), "\n\n", specimen.failure,
                      "\n")}};
    if (specimen.made) specimen.made->name = name;
    if (specimen.made && specimen.made->is_judged()) {
      AppendCaseFiles(*specimen.made, files);
    } else if (specimen.made) {
      files.push_back({name + "/unjudged.tflite", specimen.made->model});
    }
    return WriteFiles(findings, files);
  };
  // Shrinking may be interrupted, or crash in making a case.
  ETALON_TRY(save({finding.input, {}, finding.failure}));
  ETALON_TRY(save(Shrink({finding.input, finding.fuzzer.make(finding.input), finding.failure},
                         {finding.fuzzer.make, failure_of, std::chrono::seconds(30)})));
  return folder;
}

void Announce(const absl::StatusOr<std::string>& folder) {
  const std::string line =
      folder.ok() ? *folder + "\n" : absl::StrCat("not saved: ", folder.status().message(), "\n");
  if (write(STDOUT_FILENO, line.data(), line.size()) < 0) _exit(2);
}

}  // namespace etalon::fuzz
