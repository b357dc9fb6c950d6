// PAD and STRIDED_SLICE, for every element type. Their buffers must not overlap.
#ifndef KERNELS_SLICE_H_
#define KERNELS_SLICE_H_

#include <cstdint>

#include "kernels/core/span.h"
#include "kernels/core/target.h"
#include "kernels/core/tensor.h"
#include "kernels/engines/strided_copy.h"

namespace etalon {

struct PadPlan {
  Background background;
  CopyPlan copy;
};

// `paddings` has a pair (before, after) for each axis. Padding is the zero point, or 0 without one.
// Sets the output's shape.
Status PlanPad(const TensorInfo& input, Span<const int32_t> paddings, TensorInfo& output,
               PadPlan& plan, Target target = NativeTarget());
void RunPad(const PadPlan& plan, const void* input, void* output);

// A NumPy subscript. Entry i is begin[i]:end[i]:strides[i], unless bit i of a mask says otherwise.
struct Subscript {
  Span<const int32_t> begin;
  Span<const int32_t> end;
  Span<const int32_t> strides;
  uint32_t begin_mask = 0;        // The begin is left out.
  uint32_t end_mask = 0;          // The end is left out.
  uint32_t ellipsis_mask = 0;     // The entry is "...".
  uint32_t new_axis_mask = 0;     // The entry is None.
  uint32_t shrink_axis_mask = 0;  // The entry is the single index begin[i].
  bool end_is_offset = false;     // Each end counts from its begin.
};

// Sets the output's shape. Run the plan with RunCopy(plan, input, output).
Status PlanStridedSlice(const TensorInfo& input, const Subscript& subscript, TensorInfo& output,
                        CopyPlan& plan, Target target = NativeTarget());

}  // namespace etalon

#endif  // KERNELS_SLICE_H_
