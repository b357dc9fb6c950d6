// Does on request each thing that qemu_test expects a board to report.
#include "platforms/device/board.h"

namespace etalon::board {
namespace {

uint64_t CountLoop(uint32_t passes) {
  const InstructionCounter counter;
  asm volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(passes)::"cc");
  return counter.Elapsed();
}

}  // namespace

int Main() {
  uint8_t* const first = FreeRamBegin();
  RaiseFences(first, 2 * kFenceBytes, kMaxFences);
  const uint8_t* const last_fence = first + (kMaxFences - 1) * 2 * kFenceBytes;
  const volatile uint8_t* const bytes = last_fence;
  for (char command = 0; Read(&command, 1);) {
    uint64_t answer = 0;
    switch (command) {
      case 'c':
        answer = CountLoop(1500000) - CountLoop(1000000);
        break;
      case 'b':
        answer = bytes[-1];
        break;
      case 'f':
        answer = bytes[0];
        break;
      case 'u':
        asm volatile("ldr %0, [%1]" : "=l"(command) : "l"(last_fence - 7));
        break;
      default:
        for (;;) asm volatile("");
    }
    Write(&answer, sizeof(answer));
  }
  return 0;
}

}  // namespace etalon::board
