// Gives overlapping memory to blocks that are never needed at the same time.
#ifndef RUNTIME_ARENA_PLANNER_H_
#define RUNTIME_ARENA_PLANNER_H_

#include <cstdint>

#include "kernels/core/span.h"

namespace etalon {

struct Block {
  uint32_t bytes = 0;  // A multiple of the alignment that every offset is to have.
  int32_t first_step = 0;
  int32_t last_step = 0;
  uint32_t offset = 0;
  // Its neighbours in memory while it is being placed.
  int32_t below = -1;
  int32_t above = -1;
};

// Sets the offsets and returns the bytes that they span, in time linear in the number of blocks.
// Blocks come in order of their first steps. `workspace` has an element for each step, and one
// more.
uint64_t PlaceBlocks(Span<Block> blocks, Span<int64_t> workspace);

}  // namespace etalon

#endif  // RUNTIME_ARENA_PLANNER_H_
