// CONCATENATION along an axis, and PACK along a new one, for every element type.
#ifndef KERNELS_CONCATENATE_H_
#define KERNELS_CONCATENATE_H_

#include <cstdint>

#include "kernels/core/sequence.h"
#include "kernels/core/target.h"
#include "kernels/core/tensor.h"

namespace etalon {

struct JoinPlan {
  // The bytes that each input adds to a row of the output.
  int32_t constant_bytes() const { return 4 * inputs; }

  Target target = Target::kPortable;
  int32_t inputs = 0;
  int32_t rows = 0;
  int32_t row_bytes = 0;
};

// Inputs and output share their type, scale and zero point. A negative axis counts from the end of
// the output's. Both set the output's shape.
Status PlanConcatenation(Sequence<TensorInfo> inputs, int32_t axis, TensorInfo& output,
                         JoinPlan& plan, Target target = NativeTarget());
Status PlanStack(Sequence<TensorInfo> inputs, int32_t axis, TensorInfo& output, JoinPlan& plan,
                 Target target = NativeTarget());

// Call once before running either plan.
void PackJoin(const JoinPlan& plan, Sequence<TensorInfo> inputs, void* constants);

// The output must not overlap an input.
void RunJoin(const JoinPlan& plan, Sequence<const void*> inputs, void* output,
             const void* constants);

}  // namespace etalon

#endif  // KERNELS_CONCATENATE_H_
