// How someone else's runtime is judged. Etalon's own targets get no allowance.

#ifndef CONFORMANCE_CHECKING_STANDARD_H_
#define CONFORMANCE_CHECKING_STANDARD_H_

#include <set>
#include <vector>

#include "conformance/cases/case.h"
#include "conformance/checking/verdict.h"
#include "conformance/checking/waivers.h"
#include "conformance/execution/executor.h"

namespace etalon {

struct Standard {
  // Runs the case and grades it. A graph that differs is run again layer by layer, to tell
  // rounding that adds up from a fault, and to find the layer to blame.
  Verdict Examine(Executor& executor, const Case& expected) const;

  // The grade and the reason, if the case fails.
  std::string FailureOn(Executor& executor, const Case& expected) const;

  std::set<Grade> failing = {Grade::kWrong, Grade::kCrashed, Grade::kAcceptedInvalid};
  std::vector<Waiver> waivers = {};
};

// The layer that the verdict blames, or else the whole case.
Case Culprit(const Case& whole, const Verdict& verdict);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_STANDARD_H_
