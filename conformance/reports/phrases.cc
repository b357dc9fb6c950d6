#include "conformance/reports/phrases.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "conformance/checking/table.h"
#include "conformance/reports/report.h"
#include "nlohmann/json.hpp"

namespace etalon {

std::string Markup(const std::string& text) {
  // Bytes that are not UTF-8 would make the whole document invalid.
  const std::string valid =
      nlohmann::json::parse(nlohmann::json(Printable(text))
                                .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return absl::StrReplaceAll(valid,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string Summary(const Tally& tally) {
  return absl::StrCat(tally.passed, " passed, ", tally.failed, " failed",
                      tally.skipped > 0 ? absl::StrCat(", ", tally.skipped, " skipped") : "",
                      tally.waived > 0 ? absl::StrCat(", ", tally.waived, " waived") : "");
}

std::string RepeatCommand(const Case& failed, const std::string& flags) {
  const std::string origin =
      absl::StartsWith(failed.origin, "-") ? "./" + failed.origin : failed.origin;
  const std::string literal =
      absl::StrReplaceAll(failed.name, {{"*", "[*]"}, {"?", "[?]"}, {"[", "[[]"}, {"\\", "\\\\"}});
  return absl::StrCat("etalon check ", origin.empty() ? "" : ShellWord(origin) + " ", flags,
                      " --filter=", ShellWord(literal));
}

std::string RepeatCommand(const CheckResult& result, const TargetResult& target, size_t index) {
  return RepeatCommand(result.cases[index], result.case_flags + target.flags);
}

std::vector<size_t> FirstDepartures(const CheckResult& result, const TargetResult& target) {
  std::vector<size_t> departures;
  std::set<std::string> origins;
  for (size_t i = 0; i < result.cases.size(); ++i) {
    const Grade grade = target.verdicts[i].grade;
    // Floats differ in their last bits everywhere, which is no departure.
    const bool departs = grade >= Grade::kWithinRounding && grade <= Grade::kCrashed;
    if (result.cases[i].layer >= 0 && departs && origins.insert(result.cases[i].origin).second) {
      departures.push_back(i);
    }
  }
  return departures;
}

std::vector<std::string> Remarks(const CheckResult& result, const TargetResult& target) {
  std::vector<std::string> lines;
  if (!target.skip_reason.empty()) {
    lines.push_back(absl::StrCat(target.is_foreign ? "LOST " : "SKIPPED ", target.target, ": ",
                                 target.skip_reason));
  }
  for (const TargetResult::WaiverUse& use : target.waivers) {
    if (!use.is_stale()) continue;
    lines.push_back(absl::StrCat("STALE waiver on ", target.target, ": ", use.reason, " (all ",
                                 use.passed, " cases that it covers pass)"));
  }
  const std::vector<size_t> departures = FirstDepartures(result, target);
  for (const size_t i : departures) {
    const Case& layer = result.cases[i];
    lines.push_back(absl::StrCat(
        target.target, " first departs from ", layer.origin, " at layer ", layer.layer, " (",
        layer.subject, "), ", NameOf(target.verdicts[i].grade), ": ", target.verdicts[i].reason));
  }
  const bool has_layers = std::any_of(result.cases.begin(), result.cases.end(),
                                      [](const Case& next) { return next.layer >= 0; });
  if (has_layers && departures.empty()) {
    lines.push_back(absl::StrCat(target.target, " departs at none of the layers that it ran"));
  }
  return lines;
}

}  // namespace etalon
