// The commands that take a model: run and inspect.
#include "absl/strings/str_cat.h"
#include "cli/tests/command_line.h"
#include "conformance/cases/npy.h"
#include "conformance/tests/test_models.h"
#include "runtime/interpreter.h"
#include "runtime/operators/list.h"

namespace etalon {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using Integers = std::vector<int64_t>;
using Paths = std::set<std::string>;

class ModelCommand : public CommandLine {
 protected:
  std::vector<std::string> RunOn(const std::string& input, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"run", model, "--input", input, "--output-dir", Path("out")});
    return more;
  }

  Array Written(const std::string& name) const {
    return Must(ParseNpy(Must(ReadFile(Path("out/" + name)))));
  }

  void ExpectTheSampleOutput() const {
    EXPECT_EQ(Written("output0.npy").Kind(), "int32 [3,2]");
    EXPECT_EQ(IntegersOf(Written("output0.npy")), IntegersOf(sample.expected[0]));
  }

  // Adds int8 [1,3] to itself, with a scale of 0.5 and a zero point of 10.
  void UseAQuantizedModel() {
    GraphBuilder builder;
    const int32_t input = builder.Input(Type::kInt8, {1, 3});
    builder.Quantize(input, 0.5, 10);
    Write("model.tflite", builder.Model({builder.Apply(operators::kAdd, {input, input})}));
  }

  const Case sample = AddThenTranspose("sample");
  const std::string model = Write("model.tflite", sample.model);
  const std::string npy = Write("input.npy", ToNpy(sample.inputs[0]));
};

TEST_F(ModelCommand, RunReadsNpy) {
  EXPECT_THAT(Succeed(RunOn(npy)), HasSubstr("output0.npy"));
  EXPECT_EQ(Listing(Path("out")), Paths{"output0.npy"});
  ExpectTheSampleOutput();
}

TEST_F(ModelCommand, RunReadsRawBytes) {
  Succeed(RunOn(Write("input.bin", sample.inputs[0].bytes)));
  ExpectTheSampleOutput();
}

TEST_F(ModelCommand, RunWorksOnACortexM) {
  Succeed(RunOn(npy, {"--target", "cortex-m55"}));
  ExpectTheSampleOutput();
}

TEST_F(ModelCommand, RunDumpsEachTensor) {
  Succeed(RunOn(npy, {"--dump-tensors"}));
  EXPECT_EQ(Listing(Path("out/tensors")),
            (Paths{"000_ADD_tensor2.npy", "001_TRANSPOSE_tensor4.npy"}));
  EXPECT_EQ(IntegersOf(Written("tensors/000_ADD_tensor2.npy")), (Integers{11, 22, 33, 14, 25, 36}));
  ExpectTheSampleOutput();
}

TEST_F(ModelCommand, RunQuantizesFloatsWithoutABatchAxisAndSaysSo) {
  UseAQuantizedModel();
  const Exit exit = Etalon(RunOn(Write("real.npy", ToNpy(Floats({3}, {1, -2.4, 1000})))));
  ASSERT_EQ(exit.status, 0) << exit.errors;
  EXPECT_THAT(exit.errors, AllOf(HasSubstr("quantized float32 to int8"), HasSubstr("1 of 3")));
  EXPECT_EQ(IntegersOf(Written("output0.npy")), (Integers{14, 0, 127}));
}

TEST_F(ModelCommand, RunSaysWhatInputItExpected) {
  EXPECT_THAT(Refuse(RunOn(Write("type.npy", ToNpy(Floats({2, 3}, {1, 2, 3, 4, 5, 6}))))),
              AllOf(HasSubstr("type.npy"), HasSubstr("needs int32 [2,3], but got float32 [2,3]")));
  EXPECT_THAT(Refuse(RunOn(Write("shape.npy", ToNpy(sample.expected[0])))),
              HasSubstr("needs int32 [2,3], but got int32 [3,2]"));
  EXPECT_THAT(Refuse(RunOn(Write("short.bin", "12345"))),
              AllOf(HasSubstr("has 5 bytes"), HasSubstr("needs 24 for int32 [2,3]")));
  EXPECT_THAT(Refuse(RunOn(Write("raw.npy", sample.inputs[0].bytes))), HasSubstr("not an .npy"));
  EXPECT_THAT(Refuse(RunOn(npy, {"--input", npy})), HasSubstr("takes 1 inputs, but got 2"));
  EXPECT_THAT(Refuse(RunOn(Path("absent.npy"))), HasSubstr("absent.npy"));
}

TEST_F(ModelCommand, BothRefuseAnInvalidModel) {
  Write("model.tflite", InvalidAdd("").model);
  EXPECT_THAT(Refuse(RunOn(npy)), HasSubstr("model.tflite: operator 0 (ADD), input 1"));
  EXPECT_THAT(Refuse({"inspect", model}), HasSubstr("model.tflite: operator 0 (ADD), input 1"));
}

TEST_F(ModelCommand, WrongUsageIsRefused) {
  EXPECT_THAT(Refuse({}), HasSubstr("subcommand"));
  EXPECT_THAT(Refuse({"run", model}), HasSubstr("--output-dir"));
  EXPECT_THAT(Refuse(RunOn(npy, {"--target", "z80"})),
              AllOf(HasSubstr("z80"), HasSubstr("cortex-m4")));
  EXPECT_THAT(Refuse(RunOn(npy, {"--target", "all"})), HasSubstr("one target"));
  EXPECT_THAT(Succeed({"--help"}), HasSubstr("inspect"));
}

TEST_F(ModelCommand, InspectShowsLayersAndTheExactArenaOfTheTarget) {
  const LoadResult needed =
      Interpreter(operators::All(), Target::kArmDsp).Load(AsBytes(sample.model), {});
  const std::string report = Succeed({"inspect", model, "--target", "cortex-m4"});
  EXPECT_THAT(report, ContainsRegex(R"(output 0 +int32 \[3,2\])"));
  EXPECT_THAT(report, ContainsRegex(R"(0 +ADD +\[2,3\] \[3\] +\[2,3\] +broadcast)"));
  EXPECT_THAT(report,
              HasSubstr(absl::StrCat("arena: ", needed.arena_bytes, " bytes on cortex-m4")));
  EXPECT_THAT(report, ContainsRegex("peak: [0-9]+ bytes at layer"));
}

TEST_F(ModelCommand, InspectShowsQuantization) {
  UseAQuantizedModel();
  EXPECT_THAT(Succeed({"inspect", model}),
              ContainsRegex(R"(input 0 +int8 \[1,3\] +scale 0\.5, zero point 10)"));
}

}  // namespace
}  // namespace etalon
