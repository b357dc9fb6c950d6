#include "conformance/harness/fenced_runner.h"

#include <cstring>

#include "kernels/core/numbers.h"

namespace etalon::harness {
namespace {

enum Slot { kOutput, kScratch, kConstants, kFirstInput };

struct Copy {
  const void* original = nullptr;
  size_t bytes = 0;
  uint8_t* data = nullptr;  // Null if the original has to serve.
  Span<uint8_t> guard;

  void* buffer() const { return data != nullptr ? data : const_cast<void*>(original); }
};

}  // namespace

bool IsFilledWith(Span<const uint8_t> bytes, uint8_t value) {
  return bytes.empty() ||
         (bytes[0] == value && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

Status FencedRunner::Run(const Step& step) {
  const uint8_t poison = fence_at_end_ ? 0xFF : 0x5A;
  Copy copies[kSlots];
  const auto lend = [&](int slot, const void* original, Region region) {
    Copy& copy = copies[slot];
    copy.original = original;
    copy.bytes = region.bytes;
    if (original == nullptr) return;
    // The odd size of the guard leaves the buffer as misaligned as its elements allow.
    const size_t guard_bytes = kGuardBytes + ((copy.bytes | 8) & (0 - (copy.bytes | 8)));
    uint8_t* const memory = platform_.Lend(slot, copy.bytes + guard_bytes, fence_at_end_);
    if (memory == nullptr) return;
    std::memset(memory, poison, copy.bytes + guard_bytes);
    copy.data = fence_at_end_ ? memory + guard_bytes : memory;
    copy.guard = {fence_at_end_ ? memory : memory + copy.bytes, guard_bytes};
    if (slot >= kConstants) std::memcpy(copy.data, original, copy.bytes);
  };
  const Invocation& call = step.call;
  lend(kOutput, call.output, step.record.output);
  lend(kScratch, call.scratch, step.record.scratch);
  lend(kConstants, call.constants, step.record.constants);
  const int32_t copied_inputs = Min(call.inputs.size(), kSlots - kFirstInput);
  for (int32_t i = 0; i < copied_inputs; ++i)
    lend(kFirstInput + i, call.inputs[i], step.record.inputs()[i]);

  const auto input = [&](int32_t i) -> const void* {
    return i < copied_inputs ? copies[kFirstInput + i].buffer() : call.inputs[i];
  };
  ETALON_TRY(step.op.run({call.plan,
                          {call.inputs.size(), input},
                          copies[kOutput].buffer(),
                          copies[kConstants].buffer(),
                          copies[kScratch].buffer()}));
  for (int slot = 0; slot < kSlots; ++slot) {
    const Copy& copy = copies[slot];
    if (copy.data == nullptr) continue;
    if (!IsFilledWith(copy.guard, poison)) return {{}, "wrote outside a buffer"};
    if (slot >= kConstants && copies[kOutput].data != nullptr &&
        std::memcmp(copy.data, copy.original, copy.bytes) != 0) {
      return {{}, "changed an input or its constants"};
    }
  }
  if (copies[kOutput].data != nullptr)
    std::memcpy(call.output, copies[kOutput].data, copies[kOutput].bytes);
  return {};
}

}  // namespace etalon::harness
