#ifndef CONFORMANCE_CHECKING_JUDGE_H_
#define CONFORMANCE_CHECKING_JUDGE_H_

#include <string>

#include "conformance/cases/case.h"
#include "conformance/execution/executor.h"

namespace etalon {

struct Verdict {
  enum Kind { kPassed, kFailed, kSkipped };

  Kind kind = kPassed;
  std::string reason = {};
};

// Floats are compared by value: any NaN equals any other, and so do the two zeros.
Verdict Judge(const Case& expected, const Outcome& outcome);

// Runs the case under scrutiny, and gives the reason if it fails. An unjudged case can only break.
std::string FailureOn(Executor& executor, const Case& expected);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_JUDGE_H_
