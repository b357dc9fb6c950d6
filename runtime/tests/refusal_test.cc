// What the runtime says about files that it cannot run.
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"
#include "runtime/operator_names.h"
#include "runtime/tests/loaded_model.h"

namespace etalon {
namespace {

using operators::kAdd;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string Refusal(const std::string& model) {
  const LoadedModel loaded(model);
  return loaded.result.outcome == LoadResult::kRefused ? loaded.message : "it was not refused";
}

// t2 = t0 + t1, t4 = t2 + t3, where t3 is a constant.
GraphBuilder TwoAdds() {
  GraphBuilder builder;
  const int32_t sum =
      builder.Apply(kAdd, {builder.Input(Type::kInt32, {2}), builder.Input(Type::kInt32, {2})});
  builder.Apply(kAdd, {sum, builder.Constant(Int32s({2}, {1, 2}))});
  return builder;
}

TEST(Refusal, NamesTheOperatorTheTensorAndTheCause) {
  using generators::GraphSpec;
  const std::pair<void (*)(GraphSpec&), const char*> faults[] = {
      {[](GraphSpec&) {}, "it was not refused"},
      {[](GraphSpec& graph) { graph.tensors[1].value.type = Type::kFloat32; },
       "operator 0 (ADD), input 1 (tensor 1 't1'): has type float32, but needs int32"},
      {[](GraphSpec& graph) { graph.tensors[4].value.type = Type::kInt8; },
       "operator 1 (ADD), output 0 (tensor 4 't4'): has type int8, but needs int32"},
      {[](GraphSpec& graph) { graph.tensors[3].value.bytes.resize(4); },
       "operator 1 (ADD), input 1 (tensor 3 't3'): has 4 bytes of data, but its shape needs 8"},
      {[](GraphSpec& graph) { graph.tensors[0].value.shape = {-2}; },
       "operator 0 (ADD), input 0 (tensor 0 't0'): axis 0 has negative size -2"},
      {[](GraphSpec& graph) { graph.operators[0].inputs[1] = 4; },
       "operator 0 (ADD), input 1 (tensor 4 't4'): has no data, and no earlier operator computes "
       "it"},
      {[](GraphSpec& graph) { graph.operators[1].outputs = {2}; },
       "operator 1 (ADD), output 0 (tensor 2 't2'): already has a value"},
      {[](GraphSpec& graph) { graph.operators[1].inputs[1] = 99; },
       "operator 1 (ADD): tensor 99 does not exist"},
      {[](GraphSpec& graph) { graph.operators[1].inputs.pop_back(); },
       "operator 1 (ADD): has 1 inputs, but needs at least 2"}};
  for (const auto& [spoil, message] : faults) {
    GraphBuilder builder = TwoAdds();
    spoil(builder.graph);
    EXPECT_EQ(Refusal(builder.Model({4})), message);
  }
}

TEST(Refusal, NamesAnInvalidPermutationThatArrivesAtRunTime) {
  GraphBuilder builder;
  const int32_t output = builder.Apply(operators::kTranspose, {builder.Input(Type::kInt32, {2, 2}),
                                                               builder.Input(Type::kInt32, {2})});
  LoadedModel loaded(builder.Model({output}));
  EXPECT_TRUE(loaded.Run({{1, 2, 3, 4}, {0, 7}}).empty());
  EXPECT_EQ(loaded.message,
            "operator 0 (TRANSPOSE), input 1 (tensor 1 't1'): axis 7 is outside rank 2");
  EXPECT_EQ(loaded.Run({{1, 2, 3, 4}, {1, 0}}), (std::vector{1, 3, 2, 4}));
}

TEST(Refusal, SaysWhatAFileIsInstead) {
  const std::pair<const char*, const char*> files[] = {
      {"", "it is empty"},
      {"\x08\x07\x12\x07pytorch", "ONNX"},
      {"unsigned char model[] = {0x1c, 0x00, 0x00, 0x00, 0x54, 0x46, 0x4c, 0x33};", "C array"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "git lfs pull"},
      {"PK\3\4 and so on", "Keras"},
      {"just some text", "TFL3"}};
  for (const auto& [file, diagnosis] : files) {
    EXPECT_THAT(Refusal(file), AllOf(StartsWith("not a .tflite model: "), HasSubstr(diagnosis)));
  }
}

TEST(Refusal, CoversTruncationAtEveryLength) {
  constexpr size_t kIdentifierEnd = 8;
  // The second keeps its constant after the FlatBuffer.
  for (const int32_t misalignment : {0, 1}) {
    GraphBuilder builder = TwoAdds();
    builder.graph.tensors[3].misalignment = misalignment;
    const std::string model = builder.Model({4});
    for (size_t size = 0; size < model.size(); ++size) {
      ASSERT_THAT(Refusal(model.substr(0, size)),
                  HasSubstr(size < kIdentifierEnd ? "not a .tflite model" : "truncated"))
          << size << " of " << model.size();
    }
  }
}

TEST(Refusal, ListsEachUnsupportedOperatorOnceWithTheRemedies) {
  constexpr int32_t kConv3d = 132;
  GraphBuilder builder;
  const int32_t input = builder.Input(Type::kFloat32, {1, 1});
  builder.Apply(kCustomOperatorCode, "MadeUp", {input});
  builder.Apply(kAdd, {input, input});
  builder.Apply(kConv3d, "", {input});
  builder.Apply(kConv3d, "", {input});
  builder.Apply(kCustomOperatorCode, "FlexFoo", {input});
  builder.Apply(9999, "", {input});
  const int32_t weights = builder.Constant({Type::kInt8, {1, 1}, "w"});
  builder.Quantize(weights, 1, 0);
  builder.Apply(operators::kBatchMatMul, {input, weights});
  const int32_t flags = builder.Input(Type::kBool, {1});
  EXPECT_THAT(Refusal(builder.Model({builder.Apply(kAdd, {flags, flags})})),
              AllOf(StartsWith("not supported: operator 0 (MadeUp), operator 2 (CONV_3D), "
                               "operator 4 (FlexFoo), operator 5 (code 9999), "
                               "operator 6 (BATCH_MATMUL) with dynamic-range weights, "
                               "operator 7 (ADD) on bool tensor 9 't9'. "),
                    HasSubstr("representative dataset"), HasSubstr("batch_size=1 or unroll=True")));
}

TEST(Refusal, OffersNoRemedyThatDoesNotApplyAndNoControlCharacters) {
  GraphBuilder builder;
  const int32_t output =
      builder.Apply(kCustomOperatorCode, "Made\x1bUp", {builder.Input(Type::kFloat32, {1})});
  EXPECT_EQ(Refusal(builder.Model({output})), "not supported: operator 0 (Made?Up)");
}

TEST(Limits, RefuseTooManyOperators) {
  GraphBuilder builder = TwoAdds();
  builder.graph.operators.resize(kMaxOperators + 1, builder.graph.operators[0]);
  EXPECT_THAT(Refusal(builder.Model({4})), HasSubstr("100001 operators; the limits are"));
}

TEST(Limits, RefuseTooManyTensors) {
  GraphBuilder builder = TwoAdds();
  builder.graph.tensors.resize(kMaxTensors + 1);
  EXPECT_THAT(Refusal(builder.Model({4})), AllOf(HasSubstr("200001 tensors"), HasSubstr("limits")));
}

TEST(Limits, RefuseTooManyOperands) {
  GraphBuilder builder = TwoAdds();
  builder.graph.operators[0].inputs.resize(kMaxOperands + 1);
  EXPECT_THAT(Refusal(builder.Model({4})), HasSubstr("limit of 1000000 operands"));
}

TEST(Limits, RefuseHugeTensorsAndArenasWithoutTheMemoryForThem) {
  const auto sum_of_two = [](const Dims& shape) {
    GraphBuilder builder;
    return builder.Model({builder.Apply(
        kAdd, {builder.Input(Type::kInt32, shape), builder.Input(Type::kInt32, shape)})});
  };
  EXPECT_THAT(Refusal(sum_of_two({INT32_MAX, INT32_MAX, INT32_MAX})),
              HasSubstr("(tensor 0 't0'): is over the limit"));
  EXPECT_THAT(Refusal(sum_of_two({kMaxTensorBytes / 4})), HasSubstr("an arena over the limit"));
}

}  // namespace
}  // namespace etalon
