// The results of a check, for people and for tools.

#ifndef CONFORMANCE_REPORTS_REPORT_H_
#define CONFORMANCE_REPORTS_REPORT_H_

#include <string>

#include "conformance/checking/check.h"

namespace etalon {

// Counts for each operator, the failures or their causes, and a closing count.
std::string TableReport(const CheckResult& result);
std::string JsonReport(const CheckResult& result);
std::string JunitReport(const CheckResult& result);
// One self-contained page.
std::string HtmlReport(const CheckResult& result);

// `flags` choose the target, and whatever else makes the same case.
std::string RepeatCommand(const Case& failed, const std::string& flags);

}  // namespace etalon

#endif  // CONFORMANCE_REPORTS_REPORT_H_
