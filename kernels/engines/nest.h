#ifndef KERNELS_ENGINES_NEST_H_
#define KERNELS_ENGINES_NEST_H_

#include <cstdint>

#include "kernels/core/tensor.h"

namespace etalon {

// Nested loops that step through two buffers at once.
struct Nest {
  struct Axis {
    int32_t size = 1;
    int32_t strides[2] = {};
  };

  // Adds a loop inside the others, or merges it with the innermost if one loop can do both.
  void Append(Axis axis);

  // Removes a loop and returns it. An index below 0 gives a loop of one pass.
  Axis Take(int32_t index);
  Axis TakeInnermost() { return Take(rank - 1); }

  // Calls visit(offset in the first buffer, offset in the second) for each pass. No size is zero.
  template <typename Visit>
  void ForEach(Visit visit) const {
    int32_t indices[kMaxRank];
    for (int32_t axis = 0; axis < rank; ++axis) indices[axis] = 0;
    int32_t first = 0;
    int32_t second = 0;
    for (;;) {
      visit(first, second);
      for (int32_t axis = rank - 1;; --axis) {
        if (axis < 0) return;
        const Axis& loop = axes[axis];
        if (++indices[axis] < loop.size) {
          first += loop.strides[0];
          second += loop.strides[1];
          break;
        }
        indices[axis] = 0;
        first -= (loop.size - 1) * loop.strides[0];
        second -= (loop.size - 1) * loop.strides[1];
      }
    }
  }

  int32_t rank = 0;
  Axis axes[kMaxRank];
};

// Writes the shape that `a` and `b` broadcast to, and the loops over it. Their strides are `units`
// for one element of each, or 0 along an axis where it repeats.
Status Broadcast(const Shape& a, const Shape& b, const int32_t (&units)[2], Shape& shape,
                 Nest& nest);

}  // namespace etalon

#endif  // KERNELS_ENGINES_NEST_H_
