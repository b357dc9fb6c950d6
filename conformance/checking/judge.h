#ifndef CONFORMANCE_CHECKING_JUDGE_H_
#define CONFORMANCE_CHECKING_JUDGE_H_

#include <string>

#include "conformance/cases/case.h"
#include "conformance/checking/verdict.h"
#include "conformance/execution/executor.h"

namespace etalon {

// With no allowance but the case's tolerance. Floats are compared by value: any NaN equals any
// other, and so do the two zeros.
Verdict Judge(const Case& expected, const Outcome& outcome);

// Runs the case under scrutiny, and gives the reason if it fails. An unjudged case can only break.
std::string FailureOn(Executor& executor, const Case& expected);

// For arrays of one type and shape.
bool Agree(const Array& expected, const Array& actual, int64_t index, double tolerance);

// "[1,0,2]"
std::string PositionText(int64_t index, Dims shape);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_JUDGE_H_
