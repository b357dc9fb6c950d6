// Failures that are known, and so do not fail a check. docs/verdicts.md has the file's format.

#ifndef CONFORMANCE_CHECKING_WAIVERS_H_
#define CONFORMANCE_CHECKING_WAIVERS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/analysis/condition.h"

namespace etalon {

struct Waiver {
  // Conditions on the verdict are passed over if `facts` has none.
  bool Covers(const analysis::Facts& facts) const;

  std::string reason;
  std::vector<analysis::Conditions> alternatives;
};

absl::StatusOr<std::vector<Waiver>> ParseWaivers(const std::string& text);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_WAIVERS_H_
