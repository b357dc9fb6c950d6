#include "absl/strings/str_cat.h"
#include "conformance/reports/phrases.h"
#include "conformance/reports/report.h"

namespace etalon {

std::string JunitReport(const CheckResult& result) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TargetResult& target : result.targets) {
    const std::string name = Markup(target.target);
    absl::StrAppend(&xml, "<testsuite name=\"", name, "\" tests=\"", result.cases.size(),
                    "\" failures=\"", target.tally.failed, "\" skipped=\"",
                    target.tally.skipped + target.tally.waived, "\">\n");
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const Case& next = result.cases[i];
      const Verdict& verdict = target.verdicts[i];
      absl::StrAppend(&xml, "<testcase classname=\"", name, ".", Markup(next.subject), "\" name=\"",
                      Markup(next.name), "\">");
      if (verdict.kind == Verdict::kFailed) {
        absl::StrAppend(&xml, "<failure type=\"", NameOf(verdict.grade), "\" message=\"",
                        Markup(verdict.reason), "\">", Markup(RepeatCommand(result, target, i)),
                        "</failure>");
      } else if (verdict.kind == Verdict::kWaived) {
        absl::StrAppend(&xml, "<skipped message=\"waived: ",
                        Markup(target.waivers[verdict.waiver].reason), "\"/>");
      } else if (verdict.kind == Verdict::kSkipped) {
        absl::StrAppend(&xml, "<skipped message=\"", Markup(verdict.reason), "\"/>");
      }
      xml += "</testcase>\n";
    }
    xml += "<system-out>";
    for (const std::string& line : Remarks(result, target)) xml += Markup(line) + "\n";
    for (const Cause& cause : target.causes) xml += Markup(cause.Text()) + "\n";
    xml += "</system-out>\n</testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace etalon
