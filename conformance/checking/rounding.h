#ifndef CONFORMANCE_CHECKING_ROUNDING_H_
#define CONFORMANCE_CHECKING_ROUNDING_H_

#include "conformance/analysis/dissection.h"
#include "conformance/checking/verdict.h"

namespace etalon {

// For a difference in the output of a model with one operator. Holds both sides to float64
// arithmetic, and regrades it if it is no more than rounding.
void AllowForRounding(const analysis::Dissection& parts, Verdict& verdict);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_ROUNDING_H_
