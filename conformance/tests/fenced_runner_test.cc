#include "conformance/harness/fenced_runner.h"

#include <cstring>

#include "conformance/tests/test_models.h"
#include "gtest/gtest.h"
#include "kernels/core/numbers.h"
#include "runtime/operator_names.h"

namespace etalon::harness {
namespace {

constexpr int32_t kBytes = 8;
constexpr bool kGuardAfter = false;
constexpr bool kGuardBefore = true;

class HeapPlatform final : public Platform {
 public:
  uint8_t* Lend(int slot, size_t bytes, bool /*at_end*/) override {
    slots_[slot].resize(bytes);
    return slots_[slot].data();
  }
  void Send(Tag /*tag*/, Span<const uint8_t> /*payload*/) override {}
  void StartClock() override {}
  uint64_t ReadClock() override { return 0; }
  bool KeepMeasuring(int /*rounds*/) override { return false; }

 private:
  std::vector<uint8_t> slots_[kSlots];
};

Status PlanWithScratch(Node& node) {
  node.scratch_bytes = kBytes;
  return {};
}

Status Copy(const Invocation& call) {
  std::memcpy(call.output, call.inputs[0], kBytes);
  return {};
}

template <int kIndex>
Status WriteOutputAt(const Invocation& call) {
  static_cast<char*>(call.output)[kIndex] = 'x';
  return {};
}

Status WritePastScratch(const Invocation& call) {
  static_cast<char*>(call.scratch)[kBytes] = 'x';
  return Copy(call);
}

Status ChangeInput(const Invocation& call) {
  static_cast<char*>(const_cast<void*>(call.inputs[0]))[kBytes - 1] = 'x';
  return Copy(call);
}

// The output for the input "abcdefgh", or the message of the failure.
std::string RunFenced(Status (*run)(const Invocation&), bool fence_at_end) {
  const Operator op = {"Suspect", kCustomOperatorCode, kEveryType, 1, 1, 0, PlanWithScratch, run};
  const Operator* const list[] = {&op};
  GraphBuilder builder;
  const std::string model =
      builder.Model({builder.Apply(op, {builder.Input(Type::kUint8, {kBytes})})});
  alignas(kRequiredAlignment) uint8_t arena[2048];
  char text[256];
  Interpreter interpreter(list);
  if (!interpreter.Load(AsBytes(model), arena, Message(text)).ok()) return text;
  std::memcpy(interpreter.input(0).data, "abcdefgh", kBytes);
  HeapPlatform platform;
  FencedRunner runner(platform, fence_at_end);
  if (!interpreter.Invoke(Message(text), &runner)) return text;
  return {static_cast<const char*>(interpreter.output(0).data), kBytes};
}

TEST(FencedRunner, PassesOnTheOutputOfASoundOperator) {
  EXPECT_EQ(RunFenced(Copy, kGuardAfter), "abcdefgh");
  EXPECT_EQ(RunFenced(Copy, kGuardBefore), "abcdefgh");
}

TEST(FencedRunner, CatchesAWriteJustOutsideABuffer) {
  const std::string caught = "operator 0 (Suspect): wrote outside a buffer";
  EXPECT_EQ(RunFenced(WriteOutputAt<kBytes>, kGuardAfter), caught);
  EXPECT_EQ(RunFenced(WriteOutputAt<-1>, kGuardBefore), caught);
  EXPECT_EQ(RunFenced(WritePastScratch, kGuardAfter), caught);
}

TEST(FencedRunner, CatchesAChangedInput) {
  EXPECT_EQ(RunFenced(ChangeInput, kGuardAfter),
            "operator 0 (Suspect): changed an input or its constants");
}

template <int kCount>
bool PacksInside() {
  Operator op = {"Suspect", kCustomOperatorCode, kEveryType, 1, 1, 0, PlanWithScratch, Copy};
  op.pack = [](const Node& /*node*/, void* constants) {
    std::memset(At(constants, kBytes - kCount), 0, kCount);
  };
  Node node = {{}, {}, Target::kPortable, {}};
  node.constant_bytes = kBytes;
  HeapPlatform platform;
  FencedPacker packer(platform);
  static_cast<LoadObserver&>(packer).OnNode(0, op, node, LoadObserver::Fate::kRuns);
  return packer.stayed_inside();
}

TEST(FencedPacker, CatchesAWriteOutsideTheConstants) {
  EXPECT_TRUE(PacksInside<kBytes>());
  EXPECT_FALSE(PacksInside<kBytes + 1>());
}

TEST(FencedRunner, PoisonsUnwrittenOutputDifferentlyOnEachSide) {
  const std::string first = RunFenced(WriteOutputAt<0>, kGuardAfter);
  const std::string second = RunFenced(WriteOutputAt<0>, kGuardBefore);
  EXPECT_EQ(first[0], 'x');
  EXPECT_EQ(second[0], 'x');
  EXPECT_NE(first.back(), second.back());
}

}  // namespace
}  // namespace etalon::harness
