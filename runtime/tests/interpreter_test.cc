// Loading and running valid models, and the memory that takes.
#include <thread>

#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"
#include "runtime/tests/loaded_model.h"

namespace etalon {
namespace {

using operators::kAdd;
using operators::kReverseV2;
using operators::kTranspose;
using testing::HasSubstr;
using Values = std::vector<int32_t>;

std::string SmallModel() { return AddThenTranspose("").model; }

// Applies `op` again and again, with `constant` as its second input.
std::string Chain(const Operator& op, int32_t constant, int length, int32_t elements) {
  GraphBuilder builder;
  int32_t last = builder.Input(Type::kInt32, {elements});
  const int32_t operand = builder.Constant(Int32s({1}, {constant}));
  for (int i = 0; i < length; ++i) last = builder.Apply(op, {last, operand});
  return builder.Model({last});
}

class StepLog final : public StepRunner {
 public:
  Status Run(const Step& step) override {
    nodes.push_back(step.record.node);
    return step.op.run(step.call);
  }

  Values nodes;
};

TEST(Interpreter, RunsAndDescribesItsEnds) {
  LoadedModel loaded(SmallModel());
  ASSERT_TRUE(loaded.result.ok()) << loaded.message;
  EXPECT_EQ(loaded.interpreter.input(0).name, "t0");
  // The stored shape is [2,3].
  EXPECT_EQ(ToDims(loaded.interpreter.output(0).info.shape), (Dims{3, 2}));
  EXPECT_EQ(loaded.interpreter.input(1).data, nullptr);
  EXPECT_EQ(loaded.interpreter.output(-1).data, nullptr);
  EXPECT_EQ(loaded.Run({{1, 2, 3, 4, 5, 6}}), (Values{11, 14, 22, 25, 33, 36}));
}

TEST(Interpreter, ForgetsItsModelAfterAFailedLoad) {
  LoadedModel loaded(SmallModel());
  EXPECT_FALSE(loaded.interpreter.Load({}, {}).ok());
  EXPECT_EQ(loaded.interpreter.input_count(), 0);
  EXPECT_EQ(loaded.Run({}), Values());
  EXPECT_EQ(loaded.message, "no model is loaded");
}

TEST(Interpreter, RefusesAMisalignedModelOrArena) {
  const std::string model = SmallModel();
  const std::string shifted = "1234" + model;
  alignas(kRequiredAlignment) uint8_t arena[4096];
  char text[128];
  Interpreter interpreter(operators::All());
  EXPECT_FALSE(interpreter.Load(AsBytes(model), {arena + 4, 4000}, Message(text)).ok());
  EXPECT_STREQ(text, "the arena needs alignas(8)");
  EXPECT_FALSE(
      interpreter.Load({AsBytes(shifted).data() + 4, model.size()}, arena, Message(text)).ok());
  EXPECT_STREQ(text, "the model's bytes need alignas(8)");
}

TEST(Interpreter, KnowsOnlyTheOperatorsThatItIsGiven) {
  const Operator* const too_few[] = {&kAdd};
  EXPECT_EQ(LoadedModel(SmallModel(), 4096, NativeTarget(), too_few).message,
            "not supported: operator 1 (TRANSPOSE)");
  const Operator* const enough[] = {&kTranspose, &kAdd};
  EXPECT_EQ(LoadedModel(SmallModel(), 4096, NativeTarget(), enough).Run({{0, 0, 0, 1, 1, 1}}),
            (Values{10, 11, 20, 21, 30, 31}));
}

TEST(Interpreter, RunsBesideAnotherOnASecondThread) {
  const auto count_right_answers = [](int32_t step, int& right) {
    const std::string model = Chain(kAdd, step, 20, 256);
    for (int32_t round = 0; round < 300; ++round) {
      right += LoadedModel(model).Run({Values(256, round)}) == Values(256, round + 20 * step);
    }
  };
  int right[2] = {};
  std::thread other([&] { count_right_answers(3, right[0]); });
  count_right_answers(-7, right[1]);
  other.join();
  EXPECT_THAT(right, testing::Each(300));
}

TEST(Interpreter, FoldsConstantsAtLoad) {
  GraphBuilder builder;
  const int32_t constant = builder.Constant(Int32s({2}, {1, 2}));
  const int32_t doubled = builder.Apply(kAdd, {constant, constant});
  const int32_t reversed = builder.Apply(kReverseV2, {doubled, builder.Constant(Int32s({1}, {0}))});
  LoadedModel loaded(
      builder.Model({builder.Apply(kAdd, {builder.Input(Type::kInt32, {2}), reversed})}));
  EXPECT_EQ(loaded.Run({{10, 20}}), (Values{14, 22}));
  EXPECT_EQ(loaded.Run({{0, 0}}), (Values{4, 2}));
  StepLog log;
  EXPECT_TRUE(loaded.interpreter.Invoke({}, &log));
  EXPECT_EQ(log.nodes, Values{2});
}

// Its result differs between processors, and plans must not.
TEST(Interpreter, LeavesFloatArithmeticOnConstantsForInvoke) {
  GraphBuilder builder;
  const int32_t constant = builder.Constant(Floats({2}, {1, 2}));
  LoadedModel loaded(builder.Model({builder.Apply(kAdd, {constant, constant})}));
  StepLog log;
  ASSERT_TRUE(loaded.interpreter.Invoke({}, &log));
  EXPECT_EQ(log.nodes, Values{0});
  EXPECT_EQ(static_cast<const float*>(loaded.interpreter.output(0).data)[1], 4);
}

TEST(Interpreter, RunsAChainOfFiftyThousandOperators) {
  LoadedModel loaded(Chain(kAdd, 1, 50000, 2), 32 << 20);
  ASSERT_TRUE(loaded.result.ok()) << loaded.message;
  EXPECT_EQ(loaded.Run({{0, 7}}), (Values{50000, 50007}));
}

TEST(Arena, EverySizeTooSmallReportsTheExactOne) {
  const std::string model = SmallModel();
  for (const Target target : {Target::kPortable, Target::kHelium, Target::kX86Avx2}) {
    const uint32_t needed = LoadedModel(model, 1 << 16, target).result.arena_bytes;
    for (uint32_t size = 0; size < needed; ++size) {
      const LoadedModel loaded(model, size, target);
      ASSERT_EQ(loaded.result.outcome, LoadResult::kArenaTooSmall) << size;
      ASSERT_TRUE(loaded.result.is_exact) << size;
      ASSERT_EQ(loaded.result.arena_bytes, needed);
      ASSERT_EQ(loaded.message, "the arena has " + std::to_string(size) +
                                    " bytes, but the model needs " + std::to_string(needed));
    }
    EXPECT_EQ(LoadedModel(model, needed, target).Run({{1, 2, 3, 4, 5, 6}}),
              (Values{11, 14, 22, 25, 33, 36}));
  }
}

TEST(Arena, ALargeModelLeadsFromNoArenaToTheExactSize) {
  const std::string model = Chain(kAdd, 1, 500, 2);
  const LoadedModel first(model, 0);
  EXPECT_FALSE(first.result.is_exact);
  EXPECT_THAT(first.message, HasSubstr("needs at least"));
  const LoadResult second = LoadedModel(model, first.result.arena_bytes).result;
  ASSERT_TRUE(second.is_exact);
  EXPECT_TRUE(LoadedModel(model, second.arena_bytes).result.ok());
  EXPECT_FALSE(LoadedModel(model, second.arena_bytes - 1).result.ok());
}

constexpr int32_t kElements = 4096;

// How many tensors of kElements the arena has room for.
uint32_t TensorsInArena(const std::string& model) {
  const LoadResult result = LoadedModel(model, 1 << 20).result;
  return (result.arena_bytes - result.record_bytes) / (kElements * 4);
}

TEST(Arena, AddsRunInPlace) { EXPECT_EQ(TensorsInArena(Chain(kAdd, 1, 10, kElements)), 1U); }

TEST(Arena, DeadTensorsGiveUpTheirMemory) {
  EXPECT_EQ(TensorsInArena(Chain(kReverseV2, 0, 10, kElements)), 2U);
}

TEST(Arena, AddLeavesAloneWhatIsStillNeeded) {
  GraphBuilder builder;
  const int32_t input = builder.Input(Type::kInt32, {2});
  const int32_t twice = builder.Apply(kAdd, {input, input});
  const int32_t thrice = builder.Apply(kAdd, {input, twice});
  LoadedModel loaded(builder.Model({builder.Apply(kAdd, {twice, thrice}), twice}));
  EXPECT_EQ(loaded.Run({{1, 10}}), (Values{5, 50}));
  EXPECT_EQ(loaded.Output(1), (Values{2, 20}));
}

}  // namespace
}  // namespace etalon
