// etalon check and etalon export.
#include "conformance/checking/check.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <set>

#include "cli/commands.h"
#include "cli/inputs.h"
#include "conformance/analysis/layers.h"
#include "conformance/built_in.h"
#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "conformance/checking/table.h"
#include "conformance/reports/report.h"

namespace etalon::cli {
namespace {

namespace fs = std::filesystem;

using Format = std::string (*)(const CheckResult&);

// A model stands for its layers.
absl::StatusOr<std::vector<Case>> CasesAt(const std::string& path, const Arguments& arguments) {
  if (std::error_code error; fs::is_directory(path, error)) return ReadCases(path);
  ETALON_ASSIGN(std::string bytes, ReadFile(path));
  if (IsSuite(bytes)) return ReadSuite(path, bytes);
  ETALON_ASSIGN(const Case whole, CaseOfModel(path, std::move(bytes), arguments.inputs));
  ETALON_ASSIGN(std::vector<Case> layers, In(path, analysis::CutIntoLayers(whole)));
  if (layers.empty()) return Error(path, ": it has no operators");
  return layers;
}

absl::StatusOr<std::vector<Case>> SelectCases(const Arguments& arguments) {
  std::vector<Case> cases;
  if (arguments.paths.empty()) {
    ETALON_ASSIGN(cases, BuiltInSuite());
  }
  for (const std::string& path : arguments.paths) {
    ETALON_ASSIGN(std::vector<Case> more, CasesAt(path, arguments));
    std::move(more.begin(), more.end(), std::back_inserter(cases));
  }
  if (!arguments.inputs.empty() && (arguments.paths.size() != 1 || cases[0].layer < 0)) {
    return Error("--input needs one .tflite model");
  }
  ETALON_TRY(FilterCases(arguments.filter, cases));
  ETALON_TRY(arguments.selection.Apply(cases));
  return cases;
}

// Known before the run, which on a board may be long.
absl::StatusOr<Format> FormatOfFile(const std::string& path) {
  const std::map<std::string, Format> formats = {
      {".txt", TableReport}, {".json", JsonReport}, {".xml", JunitReport}, {".html", HtmlReport}};
  const auto found = formats.find(fs::path(path).extension());
  if (found == formats.end()) return Error(path, ": a report ends in .txt, .json, .xml or .html");
  fs::path folder = fs::absolute(path).parent_path();
  for (std::error_code error; !fs::exists(folder, error) && folder.has_relative_path();) {
    folder = folder.parent_path();
  }
  if (access((folder / ".").c_str(), W_OK) != 0) return Error("cannot write ", path);
  return found->second;
}

// Refusing every model passes the invalid ones, and must not pass for a runtime.
absl::Status CheckSomethingRan(const CheckResult& result) {
  const auto is_valid = [](const Case& next) { return !next.refuse; };
  const size_t first =
      std::find_if(result.cases.begin(), result.cases.end(), is_valid) - result.cases.begin();
  const bool has_valid = first < result.cases.size();
  const auto ran = [&](const TargetResult& target) {
    for (size_t i = 0; i < result.cases.size(); ++i) {
      if (target.verdicts[i].kind != Verdict::kSkipped && is_valid(result.cases[i]) == has_valid) {
        return true;
      }
    }
    return false;
  };
  const bool any_ran = std::any_of(result.targets.begin(), result.targets.end(), ran);
  for (const TargetResult& target : result.targets) {
    if (target.tally.failed > 0 || (target.is_foreign ? ran(target) : any_ran)) continue;
    return Error("no case could run on ", target.target, ": ",
                 target.verdicts[has_valid ? first : 0].reason);
  }
  return absl::OkStatus();
}

bool WasLost(const TargetResult& target) {
  return target.is_foreign && !target.skip_reason.empty();
}

bool HasStaleWaiver(const TargetResult& target) {
  return std::any_of(target.waivers.begin(), target.waivers.end(),
                     [](const TargetResult::WaiverUse& use) { return use.is_stale(); });
}

}  // namespace

absl::StatusOr<int> Check(const Arguments& arguments) {
  ETALON_ASSIGN(const auto targets, arguments.runners.Targets(arguments.targets));
  ETALON_ASSIGN(CheckOptions options, OptionsOf(arguments));
  ETALON_ASSIGN(const std::vector<Case> cases, SelectCases(arguments));
  for (const std::string& path : arguments.reports) ETALON_TRY(FormatOfFile(path).status());
  std::unique_ptr<protocol::Journal> journal;
  if (!arguments.journal.empty()) {
    ETALON_ASSIGN(journal, protocol::Journal::Open(arguments.journal));
    if (const size_t count = journal->earlier_results(); count > 0) {
      std::cerr << "resuming with " << count << " results from " << arguments.journal << "\n";
    }
  }
  options.executors.journal = journal.get();
  options.runner_jobs = arguments.jobs;
  options.progress = stderr;

  ETALON_ASSIGN(CheckResult result, etalon::Check(cases, targets, options));
  ETALON_TRY(CheckSomethingRan(result));
  for (const std::string& path : arguments.inputs) {
    absl::StrAppend(&result.case_flags, "--input ", ShellWord(path), " ");
  }
  std::vector<NamedBytes> reports;
  reports.reserve(arguments.reports.size());
  for (const std::string& path : arguments.reports) {
    reports.push_back({path, (*FormatOfFile(path))(result)});
  }
  ETALON_TRY(WriteFiles("", reports));
  std::cout << (arguments.format == "json"    ? JsonReport
                : arguments.format == "junit" ? JunitReport
                : arguments.format == "html"  ? HtmlReport
                                              : TableReport)(result);

  const auto any = [&](bool (*holds)(const TargetResult&)) {
    return std::any_of(result.targets.begin(), result.targets.end(), holds);
  };
  if (any(WasLost)) return 1;
  // Left behind, it would answer for the next firmware too.
  if (journal != nullptr && std::cout.flush()) fs::remove(arguments.journal);
  const bool is_stale = arguments.runners.fails_on_stale_waivers() && any(HasStaleWaiver);
  return result.Total().failed > 0 || is_stale ? 1 : 0;
}

absl::StatusOr<int> Export(const Arguments& arguments) {
  ETALON_ASSIGN(const std::vector<Case> cases, SelectCases(arguments));
  std::set<std::string> names;
  std::vector<NamedBytes> files;
  for (const Case& next : cases) {
    if (!names.insert(next.name).second) return Error("two cases are named ", next.name);
    AppendCaseFiles(next, files);
  }
  ETALON_TRY(WriteFiles(arguments.output_dir, files));
  std::cout << "wrote " << cases.size() << " cases to " << arguments.output_dir << "\n";
  return 0;
}

}  // namespace etalon::cli
