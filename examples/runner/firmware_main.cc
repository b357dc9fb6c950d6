// The same runner on UART 0 of Arm's MPS2 board, with enough RAM for the short suite.
#include "examples/runner/runner.h"
#include "platforms/device/board.h"

namespace {

using etalon::board::Register;

enum Uart : uintptr_t {
  kData = 0x40004000,
  kState = kData + 4,
  kControl = kData + 8,
  kDivider = kData + 16
};
constexpr uint32_t kTransmitterFull = 1;
constexpr uint32_t kReceiverFull = 2;

int ReadByte() {
  while ((Register(kState) & kReceiverFull) == 0) {
  }
  return static_cast<uint8_t>(Register(kData));
}

void WriteBytes(const uint8_t* bytes, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    while ((Register(kState) & kTransmitterFull) != 0) {
    }
    Register(kData) = bytes[i];
  }
}

alignas(16) uint8_t buffer[8 << 10];
alignas(16) uint8_t arena[24 << 10];

}  // namespace

int etalon::board::Main() {
  constexpr uint32_t kTransmitAndReceive = 3;
  Register(kDivider) = 25000000 / 115200;
  Register(kControl) = kTransmitAndReceive;
  EtalonServe(
      "example-m4", [](EtalonCase* job) { return example::RunCase(job, arena); }, ReadByte,
      WriteBytes, buffer, sizeof(buffer));
  return 0;
}
