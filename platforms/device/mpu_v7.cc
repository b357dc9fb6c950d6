// Fences on the Armv7-M memory protection unit.
#include "platforms/device/board.h"

namespace etalon::board {

void RaiseFences(const uint8_t* first, size_t spacing, int count) {
  constexpr uintptr_t kControl = 0xE000ED94;
  constexpr uintptr_t kRegionNumber = 0xE000ED98;
  constexpr uintptr_t kRegionBase = 0xE000ED9C;
  constexpr uintptr_t kRegionAttributes = 0xE000EDA0;
  constexpr uint32_t kEnabledWithoutAccess = (__builtin_ctz(kFenceBytes) - 1) << 1 | 1;
  constexpr uint32_t kEnabledOverDefaultMap = 5;
  for (int fence = 0; fence < count; ++fence) {
    Register(kRegionNumber) = fence;
    Register(kRegionBase) = reinterpret_cast<uintptr_t>(first + fence * spacing);
    Register(kRegionAttributes) = kEnabledWithoutAccess;
  }
  Register(kControl) = kEnabledOverDefaultMap;
  Synchronize();
}

}  // namespace etalon::board
