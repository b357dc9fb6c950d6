// Every operator. X(Name) stands for the descriptor operators::kName here, and for reference::Name
// and generators::kName in the conformance suite.
#ifndef RUNTIME_OPERATORS_LIST_H_
#define RUNTIME_OPERATORS_LIST_H_

#include "runtime/operator.h"

// clang-format off
#define ETALON_OPERATORS(X) \
  X(Add) \
  X(AddN) \
  X(AddPowerOfTwo) \
  X(BatchMatMul) \
  X(BatchToSpaceNd) \
  X(Reorder) \
  X(ReverseV2) \
  X(SpaceToBatchNd) \
  X(Transpose)
// clang-format on

namespace etalon::operators {

#define ETALON_DECLARE_OPERATOR(Name) extern const Operator k##Name;
ETALON_OPERATORS(ETALON_DECLARE_OPERATOR)
#undef ETALON_DECLARE_OPERATOR

// Using this links every operator. Firmware lists the few that it needs instead.
OperatorList All();

}  // namespace etalon::operators

#endif  // RUNTIME_OPERATORS_LIST_H_
