#include <cstring>

#include "kernels/loops/portable/loops.h"

namespace etalon {
namespace {

// Moves kBytes between addresses that are aligned to kAlignment.
template <int32_t kBytes, int32_t kAlignment>
void CopyAligned(const Plane& plane, const uint8_t* source, uint8_t* target) {
  CopyItemsInChunks<kBytes>(plane, source, target, [](const uint8_t* from, uint8_t* to) {
    ETALON_UNROLL
    for (int32_t at = 0; at < kBytes; at += kAlignment) {
      std::memcpy(__builtin_assume_aligned(to + at, kAlignment),
                  __builtin_assume_aligned(from + at, kAlignment), kAlignment);
    }
  });
}

}  // namespace

void PortableLoops::CopyPlane(const Plane& plane, const uint8_t* source, uint8_t* target) {
  const uint32_t alignment = plane.Alignment(source, target);
  if (alignment >= 4) {
    (plane.item_bytes >= 16 ? CopyAligned<16, 4> : CopyAligned<4, 4>)(plane, source, target);
  } else if (alignment == 2) {
    (plane.item_bytes >= 8 ? CopyAligned<8, 2> : CopyAligned<2, 2>)(plane, source, target);
  } else {
    (plane.item_bytes >= 3 ? CopyAligned<3, 1> : CopyAligned<1, 1>)(plane, source, target);
  }
}

}  // namespace etalon
