// etalon check and etalon export.
#include "conformance/checking/check.h"

#include <iostream>
#include <set>

#include "cli/commands.h"
#include "conformance/built_in.h"
#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "conformance/checking/report.h"

namespace etalon::cli {
namespace {

absl::StatusOr<std::vector<Case>> SelectCases(const Arguments& arguments) {
  std::vector<Case> cases;
  if (arguments.paths.empty()) {
    ETALON_ASSIGN(cases, BuiltInSuite());
  }
  for (const std::string& path : arguments.paths) {
    ETALON_ASSIGN(std::vector<Case> more, ReadCases(path));
    std::move(more.begin(), more.end(), std::back_inserter(cases));
  }
  ETALON_TRY(FilterCases(arguments.filter, cases));
  return cases;
}

}  // namespace

absl::StatusOr<int> Check(const Arguments& arguments) {
  ETALON_ASSIGN(const std::vector<NamedTarget> targets, FindTargets(arguments.targets));
  ETALON_ASSIGN(const std::vector<Case> cases, SelectCases(arguments));
  const CheckResult result = etalon::Check(cases, targets, OptionsOf(arguments), stderr);
  const Tally total = result.Total();
  if (total.passed + total.failed == 0) {
    return Error("no case could run on ", targets[0].name, ": ",
                 result.targets[0].verdicts[0].reason);
  }
  std::cout << (arguments.format == "json"    ? JsonReport
                : arguments.format == "junit" ? JunitReport
                : arguments.format == "html"  ? HtmlReport
                                              : TableReport)(result);
  return total.failed == 0 ? 0 : 1;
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
