// What loading leaves at the start of the arena. There are no pointers, so these bytes are the same
// whichever machine makes them.
//
//   | ends of the graph | steps, each with its plan and constants; copied constants | tensors,
//   scratch |
#ifndef RUNTIME_ARENA_RECORDS_H_
#define RUNTIME_ARENA_RECORDS_H_

#include <cstdint>

#include "kernels/core/tensor.h"

namespace etalon {

// Some bytes of the arena or of the model.
struct Region {
  static constexpr uint32_t kInModel = 1U << 31;
  static constexpr uint32_t kNowhere = UINT32_MAX;

  uint32_t place = kNowhere;  // An offset, plus kInModel for the model.
  int32_t bytes = 0;
};

// An input or output of the graph.
struct EndRecord {
  Region region;
  Shape shape;
};

// Followed by a Region for each input.
struct StepRecord {
  const Region* inputs() const { return reinterpret_cast<const Region*>(this + 1); }
  Region* inputs() { return reinterpret_cast<Region*>(this + 1); }

  uint32_t next = 0;  // The next step's offset, or 0.
  int32_t node = 0;   // Its index among the model's operators.
  int32_t operator_index = 0;
  int32_t input_count = 0;
  uint32_t plan = 0;
  Region constants;
  Region scratch;
  Region output;
};

}  // namespace etalon

#endif  // RUNTIME_ARENA_RECORDS_H_
