// No layout is smaller than the most that is live at one step. The planner aims for that size by
// pushing each block against the bottom or the top of it where it can, which is optimal for a chain
// of layers, and otherwise takes the tightest gap.
#include "runtime/arena_planner.h"

#include "kernels/core/numbers.h"

namespace etalon {
namespace {

constexpr int32_t kNone = -1;
// Graphs with more live blocks than this get a slightly looser layout, not a slower load.
constexpr int32_t kGapsExamined = 64;

uint64_t PeakLiveBytes(Span<Block> blocks, Span<int64_t> changes) {
  for (int64_t& change : changes) change = 0;
  for (const Block& block : blocks) {
    changes[block.first_step] += block.bytes;
    changes[block.last_step + 1] -= block.bytes;
  }
  int64_t live = 0;
  int64_t peak = 0;
  for (const int64_t change : changes) peak = Max(peak, live += change);
  return peak;
}

// The placed blocks, as a list in order of address. Dead ones leave it when a search meets them.
class Layout {
 public:
  Layout(Span<Block> blocks, uint64_t size) : blocks_(blocks), size_(size) {}

  uint64_t size() const { return size_; }

  void Place(int32_t index) {
    Block& block = blocks_[index];
    const int32_t top = LiveAtOrBelow(top_, block.first_step);
    const int32_t bottom = LiveAtOrAbove(bottom_, block.first_step);
    if ((bottom == kNone ? size_ : blocks_[bottom].offset) >= block.bytes) {
      return Insert(index, kNone, 0);
    }
    if (size_ - End(top) >= block.bytes) return Insert(index, top, size_ - block.bytes);

    int32_t best = top;
    uint64_t tightest = UINT64_MAX;
    for (int32_t above = top, gaps = 0; above != bottom && gaps < kGapsExamined; ++gaps) {
      const int32_t below = LiveAtOrBelow(blocks_[above].below, block.first_step);
      const uint64_t gap = blocks_[above].offset - End(below);
      if (gap >= block.bytes && gap < tightest) {
        best = below;
        tightest = gap;
      }
      above = below;
    }
    // Against the neighbour that stays longer, so that the rest of the gap soon joins free space.
    const int32_t over = blocks_[best].above;
    const bool high = over != kNone && blocks_[over].last_step > blocks_[best].last_step;
    size_ = Max(size_, End(best) + block.bytes);
    Insert(index, best, high ? blocks_[over].offset - block.bytes : End(best));
  }

 private:
  uint64_t End(int32_t index) const {
    return index == kNone ? 0 : uint64_t{blocks_[index].offset} + blocks_[index].bytes;
  }
  int32_t& LinkAbove(int32_t index) { return index == kNone ? bottom_ : blocks_[index].above; }
  int32_t& LinkBelow(int32_t index) { return index == kNone ? top_ : blocks_[index].below; }

  bool RemoveIfDead(int32_t index, int32_t step) {
    if (index == kNone || blocks_[index].last_step >= step) return false;
    LinkAbove(blocks_[index].below) = blocks_[index].above;
    LinkBelow(blocks_[index].above) = blocks_[index].below;
    return true;
  }
  int32_t LiveAtOrBelow(int32_t index, int32_t step) {
    while (RemoveIfDead(index, step)) index = blocks_[index].below;
    return index;
  }
  int32_t LiveAtOrAbove(int32_t index, int32_t step) {
    while (RemoveIfDead(index, step)) index = blocks_[index].above;
    return index;
  }

  void Insert(int32_t index, int32_t below, uint64_t offset) {
    Block& block = blocks_[index];
    block.offset = static_cast<uint32_t>(offset);
    block.below = below;
    block.above = LinkAbove(below);
    LinkAbove(block.below) = index;
    LinkBelow(block.above) = index;
  }

  Span<Block> blocks_;
  uint64_t size_;
  int32_t bottom_ = kNone;
  int32_t top_ = kNone;
};

}  // namespace

uint64_t PlaceBlocks(Span<Block> blocks, Span<int64_t> workspace) {
  Layout layout(blocks, PeakLiveBytes(blocks, workspace));
  for (size_t index = 0; index < blocks.size() && layout.size() <= INT32_MAX; ++index) {
    if (blocks[index].bytes != 0) layout.Place(static_cast<int32_t>(index));
  }
  return layout.size();
}

}  // namespace etalon
