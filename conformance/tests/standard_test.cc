// The allowances that a runner gets, and those that it does not.
#include "conformance/checking/standard.h"

#include "conformance/analysis/dissection.h"
#include "conformance/reference/graph.h"
#include "conformance/tests/test_files.h"
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"

namespace etalon {
namespace {

using testing::HasSubstr;

// The reference, but for the first element of each output.
class OffBy final : public Executor {
 public:
  // By the number of operators in the model.
  explicit OffBy(std::map<size_t, int> steps) : steps_(std::move(steps)) {}

  Outcome Run(const std::string& model, const std::vector<Array>& inputs, Mode /*mode*/) override {
    auto run = reference::RunGraph(model, inputs);
    if (!run.ok()) return {};
    Array& output = run->outputs[0];
    output.SetInteger(0, output.Integer(0) + steps_[run->steps.size()]);
    return {Outcome::kRan, "", run->outputs};
  }

 private:
  std::map<size_t, int> steps_;
};

// Applies `op` `count` times to int8 values.
Case Chain(const Operator& op, int count) {
  GraphBuilder builder;
  int32_t last = builder.Input(Type::kInt8, {2});
  builder.Quantize(last, 0.5, 0);
  for (int i = 0; i < count; ++i) {
    last = builder.Apply(
        op, {last, &op == &operators::kAdd ? last : builder.Constant(Int32s({1}, {0}))});
  }
  Case made;
  made.model = builder.Model({last});
  made.inputs = {{Type::kInt8, {2}, "\1\2"}};
  made.expected = Must(reference::RunGraph(made.model, made.inputs)).outputs;
  return made;
}

Verdict Examine(const Case& expected, OffBy executor) {
  return Standard().Examine(executor, expected);
}

TEST(Standard, AllowsArithmeticOneStep) {
  const Verdict near = Examine(Chain(operators::kAdd, 1), OffBy({{1, 1}}));
  EXPECT_EQ(near.grade, Grade::kWithinRounding);
  EXPECT_EQ(near.kind, Verdict::kPassed);
  const Verdict far = Examine(Chain(operators::kAdd, 1), OffBy({{1, 2}}));
  EXPECT_EQ(far.kind, Verdict::kFailed);
  EXPECT_THAT(far.reason, HasSubstr("is 4, expected 2 (1 of 2 differ); float64 gives 2.00"));
}

TEST(Standard, AllowsWhatIsNearerToFloat64ThanTheExpectedValue) {
  Case rough = Chain(operators::kAdd, 1);
  rough.expected[0].SetInteger(0, 6);
  EXPECT_EQ(Examine(rough, OffBy({{1, -3}})).grade, Grade::kWithinRounding);
  EXPECT_EQ(Examine(rough, OffBy({{1, -5}})).grade, Grade::kWrong);
}

TEST(Standard, AllowsNothingToMovementOrPlainIntegers) {
  EXPECT_EQ(Examine(Chain(operators::kReverseV2, 1), OffBy({{1, 1}})).grade, Grade::kWrong);
  EXPECT_EQ(Examine(AddThenTranspose(""), OffBy({{1, 1}, {2, 1}})).grade, Grade::kWrong);
}

TEST(Standard, JudgesAGraphByItsLayers) {
  const Case graph = Chain(operators::kAdd, 3);
  EXPECT_EQ(Examine(graph, OffBy({{1, 1}, {3, 7}})).grade, Grade::kWithinRounding);
  EXPECT_THAT(Examine(graph, OffBy({{1, 5}, {3, 7}})).reason, HasSubstr("layer 0 (ADD) alone"));
  // Exact layers leave nothing to add up.
  EXPECT_EQ(Examine(graph, OffBy({{3, 1}})).grade, Grade::kWrong);
}

TEST(Standard, DoesNotHoldEtalonsLimitsAgainstARunner) {
  GraphBuilder builder;
  Case deep;
  deep.model =
      builder.Model({builder.Apply(operators::kRelu, {builder.Input(Type::kFloat32, Dims(7, 1))})});
  deep.refuse = true;
  EXPECT_EQ(Examine(deep, OffBy({})).kind, Verdict::kSkipped);
  EXPECT_EQ(Examine(InvalidAdd(""), OffBy({})).grade, Grade::kAcceptedInvalid);
}

}  // namespace
}  // namespace etalon
