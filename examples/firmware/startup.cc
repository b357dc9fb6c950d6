// Start-up for any Cortex-M with an FPU, and output through semihosting.
#include <cstdint>
#include <cstring>

#include "application.h"

using Function = void();
extern "C" uint8_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[], stack_top[];
extern "C" Function *constructors_begin[], *constructors_end[];

namespace example {
namespace {

enum Request : uint32_t { kWriteString = 0x04, kExit = 0x18 };

void Semihost(Request request, uintptr_t argument) {
  register uintptr_t r0 asm("r0") = request;
  register uintptr_t r1 asm("r1") = argument;
  asm volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

[[noreturn]] void Exit(bool succeeded) {
  constexpr uintptr_t kApplicationExit = 0x20026;
  constexpr uintptr_t kRunTimeError = 0x20023;
  for (;;) Semihost(kExit, succeeded ? kApplicationExit : kRunTimeError);
}

[[noreturn]] void Fault() {
  Print("fault\n");
  Exit(false);
}

}  // namespace

void Print(const char* text) { Semihost(kWriteString, reinterpret_cast<uintptr_t>(text)); }

extern "C" [[noreturn]] void Reset() {
  constexpr uintptr_t kCoprocessorAccess = 0xE000ED88;
  *reinterpret_cast<volatile uint32_t*>(kCoprocessorAccess) = 0xFU << 20;
  asm volatile("dsb\n isb" ::: "memory");
  std::memcpy(data_begin, data_image, data_end - data_begin);
  std::memset(bss_begin, 0, bss_end - bss_begin);
  for (Function** next = constructors_begin; next != constructors_end; ++next) (*next)();
  Exit(Main());
}

struct VectorTable {
  const uint8_t* stack;
  Function* handlers[6];
};

[[gnu::used, gnu::section(".vectors")]] const VectorTable kVectors = {
    stack_top, {Reset, Fault, Fault, Fault, Fault, Fault}};

}  // namespace example
