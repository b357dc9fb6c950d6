// Text that several formats share.

#ifndef CONFORMANCE_REPORTS_PHRASES_H_
#define CONFORMANCE_REPORTS_PHRASES_H_

#include <string>
#include <vector>

#include "conformance/checking/check.h"

namespace etalon {

// The names of the grades, in the order of reports' columns.
inline constexpr const char* kGradeNames[] = {"exact",       "rounding", "wrong",  "crashed",
                                              "unsupported", "accepted", "skipped"};

// For XML and HTML.
std::string Markup(const std::string& text);

std::string Summary(const Tally& tally);
std::string RepeatCommand(const CheckResult& result, const TargetResult& target, size_t index);

// Lines on the target as a whole: why it was skipped, its stale waivers, and for a model that was
// cut up, the first layer that departs.
std::vector<std::string> Remarks(const CheckResult& result, const TargetResult& target);

// For each model that was cut up, the index of its first layer that is not exact.
std::vector<size_t> FirstDepartures(const CheckResult& result, const TargetResult& target);

}  // namespace etalon

#endif  // CONFORMANCE_REPORTS_PHRASES_H_
