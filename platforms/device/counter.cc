// Under `-icount`, the board's clocks advance by a fixed time per instruction.
#include "platforms/device/board.h"

extern "C" uint8_t board_counter[], board_counter_mhz[];

namespace etalon::board {
namespace {

// Matches `-icount shift=6` in qemu.cc. The counter then ticks more than once per instruction.
constexpr uint64_t kNanosecondsPerInstruction = 64;

uint32_t Centiseconds() { return Register(reinterpret_cast<uintptr_t>(board_counter) + 0x14); }
uint32_t Ticks() { return Register(reinterpret_cast<uintptr_t>(board_counter) + 0x18); }

}  // namespace

InstructionCounter::InstructionCounter() : centiseconds_(Centiseconds()), ticks_(Ticks()) {}

uint64_t InstructionCounter::Elapsed() const {
  const uint32_t wrapped_ticks = Ticks() - ticks_;
  const uint64_t mhz = reinterpret_cast<uintptr_t>(board_counter_mhz);
  // The slow clock tells how often the fast one has wrapped.
  const uint64_t rough_ticks = (Centiseconds() - centiseconds_) * mhz * 10000;
  const uint64_t wraps = (rough_ticks + (1U << 31) - wrapped_ticks) >> 32;
  return ((wraps << 32) + wrapped_ticks) * 1000 / (mhz * kNanosecondsPerInstruction);
}

}  // namespace etalon::board
