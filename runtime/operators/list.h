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
  X(AveragePool2D) \
  X(BatchMatMul) \
  X(BatchToSpaceNd) \
  X(Concatenation) \
  X(Conv2D) \
  X(DepthwiseConv2D) \
  X(Dequantize) \
  X(ExpandDims) \
  X(FullyConnected) \
  X(Logistic) \
  X(MaxPool2D) \
  X(Mean) \
  X(Mul) \
  X(Pack) \
  X(Pad) \
  X(Quantize) \
  X(Relu) \
  X(Relu6) \
  X(Reorder) \
  X(Reshape) \
  X(ReverseV2) \
  X(Rsqrt) \
  X(Shape) \
  X(Softmax) \
  X(SpaceToBatchNd) \
  X(SquaredDifference) \
  X(Squeeze) \
  X(StridedSlice) \
  X(Sub) \
  X(Tanh) \
  X(Transpose)
// clang-format on

namespace etalon::operators {

#define ETALON_DECLARE_OPERATOR(Name) extern const Operator k##Name;
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): freestanding_test shows that none is.
ETALON_OPERATORS(ETALON_DECLARE_OPERATOR)
#undef ETALON_DECLARE_OPERATOR

// Using this links every operator. Firmware lists the few that it needs instead.
OperatorList All();

}  // namespace etalon::operators

#endif  // RUNTIME_OPERATORS_LIST_H_
