// CONV_2D on NHWC images, with weights [output channel, height, width, input channel of its group].
#ifndef KERNELS_CONV_H_
#define KERNELS_CONV_H_

#include <cstdint>

#include "kernels/core/target.h"
#include "kernels/engines/filter.h"
#include "kernels/engines/matmul.h"
#include "kernels/engines/window.h"

namespace etalon {

struct ConvPlan {
  int32_t constant_bytes() const { return groups * matmul.right_constants.bytes; }
  int32_t scratch_bytes() const { return matmul.scratch.bytes; }

  WindowPlan window;
  int32_t groups = 0;
  int32_t group_bytes = 0;  // Of one input pixel.
  MatMulPlan matmul;        // One group: patches by weights.
};

// The number of groups is the input's channels over the weights'. Sets the output's shape.
Status PlanConv(const TensorInfo& input, const Filter& filter, const WindowOptions& options,
                TensorInfo& output, ConvPlan& plan, Target target = NativeTarget());

// Call once before running, with what was planned.
void PackConv(const ConvPlan& plan, const TensorInfo& input, const Filter& filter,
              const TensorInfo& output, void* constants);

// The output must not overlap an input.
void RunConv(const ConvPlan& plan, const void* input, const void* weights, const void* bias,
             void* output, const void* constants, void* scratch);

}  // namespace etalon

#endif  // KERNELS_CONV_H_
