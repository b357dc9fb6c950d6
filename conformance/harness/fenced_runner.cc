#include "conformance/harness/fenced_runner.h"

#include <cstring>

#include "kernels/core/numbers.h"

namespace etalon::harness {
namespace {

enum Slot { kOutput, kScratch, kConstants, kFirstInput };
constexpr int32_t kFencedInputs = kSlots - kFirstInput;

// Copies of one call's buffers.
class Fences {
 public:
  Fences(Platform& platform, bool at_end)
      : platform_(platform), at_end_(at_end), poison_(at_end ? 0xFF : 0x5A) {}

  // Both give null if there is no room.
  uint8_t* Poisoned(int slot, size_t bytes) {
    // The odd size of the guard leaves the buffer as misaligned as its elements allow.
    const size_t guard_bytes = kGuardBytes + ((bytes | 8) & (0 - (bytes | 8)));
    uint8_t* const memory = platform_.Lend(slot, bytes + guard_bytes, at_end_);
    if (memory == nullptr) return nullptr;
    std::memset(memory, poison_, bytes + guard_bytes);
    Copy& copy = copies_[slot];
    copy.data = {at_end_ ? memory + guard_bytes : memory, bytes};
    copy.guard = {at_end_ ? memory : memory + bytes, guard_bytes};
    used_ = Max(used_, slot + 1);
    return copy.data.data();
  }

  void CopyIn(int slot, const void* original, size_t bytes) {
    if (original == nullptr || Poisoned(slot, bytes) == nullptr) return;
    std::memcpy(copies_[slot].data.data(), original, bytes);
    copies_[slot].original = original;
  }

  // The copy, if there is one.
  const void* Or(int slot, const void* original) const {
    return slot < used_ && copies_[slot].original != nullptr ? copies_[slot].data.data() : original;
  }

  Status Check(bool originals_are_intact) const {
    for (const Copy& copy : Span<const Copy>(copies_, used_)) {
      if (!IsFilledWith(copy.guard, poison_)) return {{}, "wrote outside a buffer"};
      if (copy.original != nullptr && originals_are_intact &&
          std::memcmp(copy.data.data(), copy.original, copy.data.size()) != 0) {
        return {{}, "changed an input or its constants"};
      }
    }
    return {};
  }

 private:
  struct Copy {
    const void* original = nullptr;
    Span<uint8_t> data;
    Span<uint8_t> guard;
  };

  Platform& platform_;
  bool at_end_;
  uint8_t poison_;
  Copy copies_[kSlots];
  int used_ = 0;
};

}  // namespace

bool IsFilledWith(Span<const uint8_t> bytes, uint8_t value) {
  return bytes.empty() ||
         (bytes[0] == value && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

Status FencedRunner::Run(const Step& step) {
  const Invocation& call = step.call;
  const StepRecord& record = step.record;
  Fences fences(platform_, fence_at_end_);
  uint8_t* const output = fences.Poisoned(kOutput, record.output.bytes);
  uint8_t* const scratch = fences.Poisoned(kScratch, record.scratch.bytes);
  fences.CopyIn(kConstants, call.constants, record.constants.bytes);
  for (int32_t i = 0; i < Min(call.inputs.size(), kFencedInputs); ++i) {
    fences.CopyIn(kFirstInput + i, call.inputs[i], record.inputs()[i].bytes);
  }
  const auto input = [&](int32_t i) { return fences.Or(kFirstInput + i, call.inputs[i]); };
  ETALON_TRY(step.op.run({call.plan,
                          {call.inputs.size(), input},
                          output != nullptr ? output : call.output,
                          fences.Or(kConstants, call.constants),
                          scratch != nullptr ? scratch : call.scratch}));
  // An unfenced output may lie over an input.
  ETALON_TRY(fences.Check(output != nullptr));
  if (output != nullptr) std::memcpy(call.output, output, record.output.bytes);
  return {};
}

void FencedPacker::OnNode(int32_t /*index*/, const Operator& op, const Node& node, Fate /*fate*/) {
  if (node.constant_bytes == 0) return;
  Fences fences(platform_, true);
  uint8_t* const constants = fences.Poisoned(kConstants, node.constant_bytes);
  if (constants == nullptr) return;
  for (int32_t i = 0; i < Min(node.inputs.size(), kFencedInputs); ++i) {
    fences.CopyIn(kFirstInput + i, node.inputs[i].data, node.input(i).bytes());
  }
  const auto input = [&](int32_t i) {
    NodeInput fenced = node.inputs[i];
    fenced.data = fences.Or(kFirstInput + i, fenced.data);
    return fenced;
  };
  Node fenced = node;
  fenced.inputs = {node.inputs.size(), input};
  op.pack(fenced, constants);
  stayed_inside_ = stayed_inside_ && fences.Check(true).ok();
}

}  // namespace etalon::harness
