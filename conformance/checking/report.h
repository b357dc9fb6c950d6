// The results of a check, for people and for tools.
#ifndef CONFORMANCE_CHECKING_REPORT_H_
#define CONFORMANCE_CHECKING_REPORT_H_

#include <string>

#include "conformance/checking/check.h"

namespace etalon {

std::string RepeatCommand(const Case& failed, const std::string& target);

// An operator × target table, the first failures, and a closing count.
std::string TableReport(const CheckResult& result);
std::string JsonReport(const CheckResult& result);
std::string JunitReport(const CheckResult& result);
// One self-contained page.
std::string HtmlReport(const CheckResult& result);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_REPORT_H_
