#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "conformance/checking/table.h"
#include "conformance/reports/phrases.h"
#include "conformance/reports/report.h"

namespace etalon {
namespace {

constexpr int kMostListed = 10;
constexpr size_t kMostCauses = 40;

std::map<std::string, Tally> BySubject(const CheckResult& result, const TargetResult& target) {
  std::map<std::string, Tally> tallies;
  for (size_t i = 0; i < result.cases.size(); ++i) {
    tallies[result.cases[i].subject].Add(target.verdicts[i]);
  }
  return tallies;
}

std::string Cell(const Tally& tally) {
  if (tally.failed > 0) return absl::StrCat(tally.failed, " FAILED");
  if (tally.passed == 0) return "skipped";
  return tally.skipped == 0 ? "ok" : absl::StrCat(tally.skipped, " skipped");
}

// A column for each of Etalon's own targets.
std::string TargetGrid(const CheckResult& result) {
  std::vector<Row> rows = {{"operator", "cases"}};
  for (const TargetResult& target : result.targets) {
    if (target.is_foreign) continue;
    rows[0].push_back(absl::StrReplaceAll(target.target, {{"cortex-", ""}, {"x86-", ""}}));
    size_t row = 0;
    for (const auto& [subject, tally] : BySubject(result, target)) {
      if (++row == rows.size()) rows.push_back({subject, absl::StrCat(tally.total())});
      rows[row].push_back(Cell(tally));
    }
  }
  return rows.size() > 1 ? FormatTable(rows) + "\n" : "";
}

// A column for each verdict of one runner.
std::string VerdictGrid(const CheckResult& result, const TargetResult& target) {
  std::vector<Row> rows = {{target.target}};
  rows[0].insert(rows[0].end(), std::begin(kGradeNames), std::end(kGradeNames));
  rows[0].push_back("waived");
  const auto add = [&](const std::string& title, const Tally& tally) {
    const auto count = [](int number) { return number == 0 ? "." : absl::StrCat(number); };
    Row& row = rows.emplace_back(Row{title});
    for (const char* name : kGradeNames) row.push_back(count(tally.Graded(name)));
    row.push_back(count(tally.waived));
  };
  // Apart, so that refusing what is invalid does not read as support for an operator.
  std::map<std::string, Tally> subjects;
  Tally invalid;
  for (size_t i = 0; i < result.cases.size(); ++i) {
    (result.cases[i].refuse ? invalid : subjects[result.cases[i].subject]).Add(target.verdicts[i]);
  }
  for (const auto& [subject, tally] : subjects) add(subject, tally);
  if (invalid.total() > 0) add("invalid models", invalid);
  add("total", target.tally);
  return FormatTable(rows) + "\n";
}

std::string Entry(const CheckResult& result, const TargetResult& target, size_t index,
                  const std::string& indent = "") {
  const Verdict& verdict = target.verdicts[index];
  const bool failed = verdict.kind == Verdict::kFailed;
  std::string line = absl::StrCat(indent, failed ? "FAILED " : "SKIPPED ",
                                  Printable(absl::StrCat(result.cases[index].name, " on ",
                                                         target.target, ": ", verdict.reason)),
                                  "\n");
  if (!failed) return line;
  return absl::StrCat(line, indent, "  ", Printable(RepeatCommand(result, target, index)), "\n");
}

std::string Details(const CheckResult& result, const TargetResult& target) {
  std::string text;
  for (const TargetResult::WaiverUse& use : target.waivers) {
    if (use.waived > 0)
      absl::StrAppend(&text, use.waived, " waived: ", Printable(use.reason), "\n");
  }
  // With only a few cases, the reason why one did not run is what was asked for.
  const bool lists_skips = target.skip_reason.empty() && target.tally.skipped <= kMostListed;
  for (size_t i = 0; i < result.cases.size(); ++i) {
    const Verdict::Kind kind = target.verdicts[i].kind;
    if ((kind == Verdict::kSkipped && lists_skips) ||
        (kind == Verdict::kFailed && target.tally.failed <= kMostListed)) {
      text += Entry(result, target, i);
    }
  }
  for (size_t i = 0; i < target.causes.size() && target.tally.failed > kMostListed; ++i) {
    if (i == kMostCauses) {
      absl::StrAppend(&text, "and ", target.causes.size() - i, " more groups on ",
                      Printable(target.target), "; the other formats list all\n");
      break;
    }
    absl::StrAppend(&text, Printable(target.causes[i].Text()), "\n",
                    Entry(result, target, target.causes[i].cases[0], "  "));
  }
  for (const std::string& line : Remarks(result, target)) text += Printable(line) + "\n";
  return text;
}

}  // namespace

std::string TableReport(const CheckResult& result) {
  std::string text = TargetGrid(result);
  for (const TargetResult& target : result.targets) {
    if (target.is_foreign) text += VerdictGrid(result, target);
  }
  for (const TargetResult& target : result.targets) text += Details(result, target);
  return absl::StrCat(text, Summary(result.Total()), "\n");
}

}  // namespace etalon
