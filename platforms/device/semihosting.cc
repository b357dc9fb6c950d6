// Input and output through Arm semihosting calls, which QEMU serves.
#include <cstring>

#include "platforms/device/board.h"

namespace etalon::board {
namespace {

enum Operation : uint32_t {
  kOpen = 0x01,
  kWriteString = 0x04,
  kWrite = 0x05,
  kRead = 0x06,
  kExitExtended = 0x20,
};

uintptr_t Call(Operation operation, const void* argument) {
  register uintptr_t r0 asm("r0") = operation;
  register const void* r1 asm("r1") = argument;
  asm volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

struct Stream {
  const char* path;
  uintptr_t mode;
  uintptr_t handle;  // Zero until opened.
};

// The modes are "rb" and "ab".
Stream input = {"/dev/stdin", 1, 0};
Stream output = {"/dev/stdout", 9, 0};

bool Transfer(Operation operation, Stream& stream, const void* data, size_t size) {
  if (stream.handle == 0) {
    const uintptr_t arguments[] = {reinterpret_cast<uintptr_t>(stream.path), stream.mode,
                                   std::strlen(stream.path)};
    stream.handle = Call(kOpen, arguments);
  }
  // QEMU copies a call's whole buffer even when the pipe takes only part of it.
  constexpr size_t kPipeBytes = 65536;
  for (auto address = reinterpret_cast<uintptr_t>(data); size > 0;) {
    const size_t asked = size < kPipeBytes ? size : kPipeBytes;
    const uintptr_t arguments[] = {stream.handle, address, asked};
    const size_t left = Call(operation, arguments);
    if (left >= asked) return false;
    address += asked - left;
    size -= asked - left;
  }
  return true;
}

}  // namespace

bool Read(void* data, size_t size) { return Transfer(kRead, input, data, size); }

void Write(const void* data, size_t size) {
  if (!Transfer(kWrite, output, data, size)) Exit(1);
}

void Log(const char* text) { Call(kWriteString, text); }

void Exit(int status) {
  constexpr uintptr_t kApplicationExit = 0x20026;
  const uintptr_t arguments[] = {kApplicationExit, static_cast<uintptr_t>(status)};
  for (;;) Call(kExitExtended, arguments);
}

}  // namespace etalon::board
