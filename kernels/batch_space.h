// SPACE_TO_BATCH_ND and its inverse BATCH_TO_SPACE_ND, for every element type. With one spatial
// axis (rank 3), or likewise with two (rank 4):
//   batches[offset · n + i, x, c] = space[i, x · block + offset − margin_before, c]
// where n is the batch size of `space`.
#ifndef KERNELS_BATCH_SPACE_H_
#define KERNELS_BATCH_SPACE_H_

#include <cstdint>

#include "kernels/core/span.h"
#include "kernels/core/status.h"
#include "kernels/core/target.h"
#include "kernels/core/tensor.h"
#include "kernels/engines/strided_copy.h"

namespace etalon {

struct BatchSpacePlan {
  struct Axis {
    int32_t block = 1;
    int32_t space_size = 1;
    int32_t batches_size = 1;
    // margin_before, as whole blocks and the rest.
    int32_t margin_blocks = 0;
    int32_t margin_offset = 0;
  };

  Target target = Target::kPortable;
  uint32_t to_space = 0;
  int32_t images = 0;  // n above, or 0 if `space` is empty.
  int32_t pixel_bytes = 0;
  Axis height;
  Axis width;
  Background background;
};

// `block` has a size for each spatial axis, and `crops` or `paddings` a pair (before, after).
// Padding is the zero point, or 0 without one. Both set the output's shape.
Status PlanBatchToSpace(const TensorInfo& input, Span<const int32_t> block,
                        Span<const int32_t> crops, TensorInfo& output, BatchSpacePlan& plan,
                        Target target = NativeTarget());
Status PlanSpaceToBatch(const TensorInfo& input, Span<const int32_t> block,
                        Span<const int32_t> paddings, TensorInfo& output, BatchSpacePlan& plan,
                        Target target = NativeTarget());

// Runs either plan. The two buffers must not overlap.
void RunBatchSpace(const BatchSpacePlan& plan, const void* input, void* output);

}  // namespace etalon

#endif  // KERNELS_BATCH_SPACE_H_
