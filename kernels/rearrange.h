// TRANSPOSE and REVERSE_V2, for every element type. Run their plans with RunCopy(plan, input,
// output); the two buffers must not overlap.
#ifndef KERNELS_REARRANGE_H_
#define KERNELS_REARRANGE_H_

#include <cstdint>

#include "kernels/core/span.h"
#include "kernels/core/status.h"
#include "kernels/core/target.h"
#include "kernels/core/tensor.h"
#include "kernels/engines/strided_copy.h"

namespace etalon {

// Axis i of the output is axis permutation[i] of the input; negative axes count from the end. Sets
// the output's shape.
Status PlanTranspose(const TensorInfo& input, Span<const int32_t> permutation, TensorInfo& output,
                     CopyPlan& plan, Target target = NativeTarget());

// Reverses each of `axes`, which may come in any order but only once. Sets the output's shape.
Status PlanReverse(const TensorInfo& input, Span<const int32_t> axes, TensorInfo& output,
                   CopyPlan& plan, Target target = NativeTarget());

}  // namespace etalon

#endif  // KERNELS_REARRANGE_H_
