// The broadcast engine: every operator that combines two tensors element by element. It feeds a
// RowLoop with contiguous rows. Where an input repeats within a short row, it first writes that
// input out in scratch, so that the loops need no broadcasting of their own.
#ifndef KERNELS_ENGINES_BROADCAST_H_
#define KERNELS_ENGINES_BROADCAST_H_

#include <cstdint>

#include "kernels/core/status.h"
#include "kernels/core/target.h"
#include "kernels/engines/nest.h"
#include "kernels/loops/rows.h"

namespace etalon {

struct BroadcastPlan {
  Target target = Target::kPortable;
  int32_t element_bytes = 0;
  Nest outer;
  Nest::Axis rows;
  Nest::Axis columns;
  // One call of the loop covers this much. Zero if the output is empty.
  int32_t tile_rows = 0;
  int32_t tile_columns = 0;
  // Where each input is written out, or -1 if it is read in place.
  int32_t tile_offsets[2] = {-1, -1};
  int32_t scratch_bytes = 0;
};

// Sets the output's shape. The loop gets the inputs in reverse order if `swap`.
Status PlanBroadcast(const TensorInfo& a, const TensorInfo& b, bool swap, Target target,
                     TensorInfo& output, BroadcastPlan& plan);

// `a` and `b` are in the loop's order.
void RunBroadcast(const BroadcastPlan& plan, RowLoop* loop, const void* parameters, const void* a,
                  const void* b, void* output, void* scratch);

}  // namespace etalon

#endif  // KERNELS_ENGINES_BROADCAST_H_
