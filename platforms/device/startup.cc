// Reset and fault handling.
#include <cstring>

#include "platforms/device/board.h"

extern "C" uint8_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[], stack_top[],
    ram_end[];

namespace etalon::board {
namespace {

constexpr uintptr_t kConfigurationControl = 0xE000ED14;
constexpr uintptr_t kFaultStatus = 0xE000ED28;
constexpr uintptr_t kCoprocessorAccess = 0xE000ED88;

#ifdef __ARM_FP
constexpr bool kHasFpu = true;
#else
constexpr bool kHasFpu = false;
#endif
#ifdef __ARM_FEATURE_UNALIGNED
constexpr bool kAllowsUnaligned = true;
#else
constexpr bool kAllowsUnaligned = false;
#endif

[[noreturn]] void Fault() {
  constexpr uint32_t kDataAccessViolation = 1U << 1;
  constexpr uint32_t kUnalignedAccess = 1U << 24;
  const uint32_t status = Register(kFaultStatus);
  if (status & kDataAccessViolation) {
    Log("fault: access outside a buffer\n");
  } else if (status & kUnalignedAccess) {
    Log("fault: unaligned access\n");
  } else {
    Log("fault: invalid instruction or address\n");
  }
  Exit(1);
}

// Apart from Reset, so that no floating-point register is touched before the FPU is on.
[[noreturn, gnu::noinline]] void Start() {
  std::memcpy(data_begin, data_image, data_end - data_begin);
  std::memset(bss_begin, 0, bss_end - bss_begin);
  Exit(Main());
}

}  // namespace

uint8_t* FreeRamBegin() { return stack_top; }
uint8_t* FreeRamEnd() { return ram_end; }

extern "C" [[noreturn]] void Reset() {
  if (kHasFpu) Register(kCoprocessorAccess) |= 0xFU << 20;
  // The M0+ build runs on an M3, which would otherwise forgive unaligned access.
  if (!kAllowsUnaligned) Register(kConfigurationControl) |= 1U << 3;
  Synchronize();
  Start();
}

struct VectorTable {
  const uint8_t* stack;
  void (*handlers[7])();
};

[[gnu::used, gnu::section(".vectors")]] const VectorTable kVectors = {
    stack_top, {Reset, Fault, Fault, Fault, Fault, Fault, Fault}};

}  // namespace etalon::board
