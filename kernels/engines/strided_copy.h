// The strided copy engine: every operator that only moves elements.
#ifndef KERNELS_ENGINES_STRIDED_COPY_H_
#define KERNELS_ENGINES_STRIDED_COPY_H_

#include <cstdint>

#include "kernels/core/target.h"
#include "kernels/engines/nest.h"
#include "kernels/loops/plane.h"

namespace etalon {

// Outer loops around a plane that suits the inner loops.
struct CopyPlan {
  Target target = Target::kPortable;
  int32_t source_offset = 0;
  int32_t target_offset = 0;
  Nest outer;
  Plane plane;  // Without rows if there is nothing to copy.
};

// `loops` holds source and target strides in bytes, in the order of the target's axes. The offsets
// are those of the first element copied.
CopyPlan PlanCopy(Nest loops, int32_t element_bytes, Target target, int32_t source_offset = 0,
                  int32_t target_offset = 0);

// The buffers must not overlap.
void RunCopy(const CopyPlan& plan, const void* source, void* target);

// One plane, for callers that work out their own. Any of its sizes may be zero.
void CopyPlane(Target isa, Plane plane, const void* source, void* target);

// Writes `count` copies of the element at `value`.
void Fill(Target isa, const void* value, int32_t element_bytes, int32_t count, void* target);

// The padding of an output, which is painted over all of it before the input is copied in.
struct Background {
  void Paint(Target isa, void* output) const { Fill(isa, value, element_bytes, elements, output); }

  uint8_t value[8] = {};
  int32_t element_bytes = 0;
  int32_t elements = 0;
};

// A real 0, if the output has more elements than the input.
Background PlanBackground(const TensorInfo& input, const TensorInfo& output);

}  // namespace etalon

#endif  // KERNELS_ENGINES_STRIDED_COPY_H_
