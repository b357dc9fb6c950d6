// What a bare-metal program can ask of an emulated board.
#ifndef PLATFORMS_DEVICE_BOARD_H_
#define PLATFORMS_DEVICE_BOARD_H_

#include <cstddef>
#include <cstdint>

namespace etalon::board {

// The program. Its result is QEMU's exit status.
int Main();

// The RAM above the stack, aligned to kFenceBytes.
uint8_t* FreeRamBegin();
uint8_t* FreeRamEnd();

// The byte streams of the host's ChildProcess. Read returns false when the host has hung up.
bool Read(void* data, size_t size);
void Write(const void* data, size_t size);

// Writes to QEMU's standard error.
void Log(const char* text);
[[noreturn]] void Exit(int status);

// Counts the instructions executed since its construction, to within two.
class InstructionCounter {
 public:
  InstructionCounter();
  uint64_t Elapsed() const;

 private:
  uint32_t centiseconds_;
  uint32_t ticks_;
};

constexpr size_t kFenceBytes = 4096;
constexpr int kMaxFences = 7;

// Makes any access to `count` blocks of kFenceBytes fault. They begin at `first` and lie `spacing`
// apart; both are multiples of kFenceBytes.
void RaiseFences(const uint8_t* first, size_t spacing, int count);

inline volatile uint32_t& Register(uintptr_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);
}

// Lets a change to a system register take effect.
inline void Synchronize() { asm volatile("dsb\n isb" ::: "memory"); }

}  // namespace etalon::board

#endif  // PLATFORMS_DEVICE_BOARD_H_
