// Fences on the Armv8-M memory protection unit. It has no "no access" attribute, but an address
// in two regions faults, so each fence overlaps one region that spans them all.
#include "platforms/device/board.h"

namespace etalon::board {
namespace {

void SetRegion(int number, const uint8_t* begin, size_t size) {
  constexpr uintptr_t kRegionNumber = 0xE000ED98;
  constexpr uintptr_t kRegionBase = 0xE000ED9C;
  constexpr uintptr_t kRegionLimit = 0xE000EDA0;
  constexpr size_t kGranule = 32;
  Register(kRegionNumber) = number;
  Register(kRegionBase) = reinterpret_cast<uintptr_t>(begin);
  Register(kRegionLimit) = reinterpret_cast<uintptr_t>(begin + size - kGranule) | 1;
}

}  // namespace

void RaiseFences(const uint8_t* first, size_t spacing, int count) {
  constexpr uintptr_t kControl = 0xE000ED94;
  constexpr uintptr_t kMemoryAttributes = 0xE000EDC0;
  constexpr uint32_t kNormalUncached = 0x44;
  constexpr uint32_t kEnabledOverDefaultMap = 5;
  Register(kMemoryAttributes) = kNormalUncached;
  for (int fence = 0; fence < count; ++fence) {
    SetRegion(fence, first + fence * spacing, kFenceBytes);
  }
  SetRegion(count, first, (count - 1) * spacing + kFenceBytes);
  Register(kControl) = kEnabledOverDefaultMap;
  Synchronize();
}

}  // namespace etalon::board
