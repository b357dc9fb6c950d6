// ADD, ADD_N and BATCH_MATMUL as a user calls them, with answers worked out by hand.
#include <vector>

#include "kernels/add.h"
#include "kernels/add_n.h"
#include "kernels/batch_matmul.h"
#include "kernels/tests/planning.h"

namespace etalon {
namespace {

using Bytes = std::vector<uint8_t>;
using Floats = std::vector<float>;
using Int8s = std::vector<int8_t>;
using Int16s = std::vector<int16_t>;
using Int32s = std::vector<int32_t>;

template <typename T>
struct Tensor {
  TensorInfo info;
  std::vector<T> values;
};

class Arithmetic : public testing::TestWithParam<Target> {
 protected:
  template <typename T>
  std::vector<T> Add(const Tensor<T>& a, const Tensor<T>& b, const AddOptions& options,
                     TensorInfo output) {
    AddPlan plan;
    const Status status = PlanAdd(a.info, b.info, options, output, plan, GetParam());
    EXPECT_EQ(Text(status), "");
    if (!status.ok()) return {};
    std::vector<T> result(output.shape.elements());
    Bytes scratch(plan.scratch_bytes());
    RunAdd(plan, a.values.data(), b.values.data(), result.data(), scratch.data());
    return result;
  }

  template <typename T>
  std::vector<T> AddN(const TensorInfo& each, const std::vector<std::vector<T>>& inputs,
                      TensorInfo output) {
    const std::vector<TensorInfo> infos(inputs.size(), each);
    AddNPlan plan;
    const Status status = PlanAddN(infos, output, plan, GetParam());
    EXPECT_EQ(Text(status), "");
    if (!status.ok()) return {};
    std::vector<T> result(output.shape.elements());
    Bytes scratch(plan.scratch_bytes());
    const auto input = [&](int32_t index) -> const void* { return inputs[index].data(); };
    RunAddN(plan, {static_cast<int32_t>(inputs.size()), input}, result.data(), scratch.data());
    return result;
  }

  template <typename T>
  std::vector<T> MatMul(const Tensor<T>& left, const Tensor<T>& right,
                        const BatchMatMulOptions& options, TensorInfo output) {
    BatchMatMulPlan plan;
    const Status status = PlanBatchMatMul(left.info, right.info, options, output, plan, GetParam());
    EXPECT_EQ(Text(status), "");
    if (!status.ok()) return {};
    Bytes constants(plan.constant_bytes());
    PackBatchMatMul(plan, options.left_is_constant ? left.values.data() : nullptr,
                    options.right_is_constant ? right.values.data() : nullptr, constants.data());
    std::vector<T> result(output.shape.elements());
    // Twice, since one packing must serve every run, whatever is left in the scratch.
    for (const uint8_t litter : {0x00, 0xA5}) {
      Bytes scratch(plan.scratch_bytes(), litter);
      RunBatchMatMul(plan, left.values.data(), right.values.data(), result.data(), constants.data(),
                     scratch.data());
    }
    return result;
  }
};

INSTANTIATE_TEST_SUITE_P(Targets, Arithmetic, EveryTarget(), TargetName);

TEST_P(Arithmetic, AddBroadcastsAndActivates) {
  EXPECT_EQ(Add<float>({{Type::kFloat32, {2, 1}}, {1, 4}}, {{Type::kFloat32, {3}}, {-2, 0.5, 3}},
                       {Activation::kRelu6}, {Type::kFloat32}),
            (Floats{0, 1.5, 4, 2, 4.5, 6}));
}

TEST_P(Arithmetic, AddRoundsTiesAwayFromZeroAndSaturates) {
  // {0.5, -0.5, 2, 63} + {0, 0, 0.25, 32.25}
  EXPECT_EQ(Add<int8_t>({Quantized(Type::kInt8, {4}, 0.5, 1), {2, 0, 5, 127}},
                        {Quantized(Type::kInt8, {4}, 0.25, -2), {-2, -2, -1, 127}}, {},
                        Quantized(Type::kInt8, {}, 1, 50)),
            (Int8s{51, 49, 52, 127}));
}

TEST_P(Arithmetic, AddRunsInPlaceOnEitherInput) {
  // Longer than any vector, and with a tail.
  constexpr int32_t kSize = 131;
  const TensorInfo info = Quantized(Type::kInt8, {kSize}, 1);
  TensorInfo output = info;
  AddPlan plan;
  ASSERT_EQ(Text(PlanAdd(info, Quantized(Type::kInt8, {kSize}, 2), {}, output, plan, GetParam())),
            "");
  Bytes scratch(plan.scratch_bytes());
  Int8s a(kSize, 1);
  Int8s b(kSize, 10);
  RunAdd(plan, a.data(), b.data(), a.data(), scratch.data());
  EXPECT_EQ(a, Int8s(kSize, 21));
  RunAdd(plan, a.data(), b.data(), b.data(), scratch.data());
  EXPECT_EQ(b, Int8s(kSize, 41));
}

TEST_P(Arithmetic, AddInPowerOfTwoFormRoundsTheShiftedInputAlone) {
  // The general form would round 100 - 0.5 up to 100.
  const Tensor<int16_t> coarse = {Quantized(Type::kInt16, {5}, 1), {100, 100, 100, 32767, -32768}};
  const Tensor<int16_t> fine = {Quantized(Type::kInt16, {5}, 0.25), {2, -2, 5, 4, -4}};
  const Int16s expected = {101, 99, 101, 32767, -32768};
  EXPECT_EQ(Add(coarse, fine, {Activation::kNone, true}, coarse.info), expected);
  EXPECT_EQ(Add(fine, coarse, {Activation::kNone, true}, coarse.info), expected);
}

TEST_P(Arithmetic, AddNSumsAndWraps) {
  EXPECT_EQ(AddN<float>({Type::kFloat32, {2}}, {{1, 2}, {10, 20}, {0.5, -22}}, {Type::kFloat32}),
            (Floats{11.5, 0}));
  EXPECT_EQ(AddN<int32_t>({Type::kInt32, {2}}, {{INT32_MAX, 2}, {1, 3}}, {Type::kInt32}),
            (Int32s{INT32_MIN, 5}));
}

TEST_P(Arithmetic, AddNSubtractsEachZeroPointOnceAndOutgrows32Bits) {
  // 40 × {0, 1, -1, 127} ÷ 4 - 5
  EXPECT_EQ(AddN(Quantized(Type::kInt8, {4}, 1, -3), std::vector(40, Int8s{-3, -2, -4, 124}),
                 Quantized(Type::kInt8, {}, 4, -5)),
            (Int8s{-5, 5, -15, 127}));
}

TEST_P(Arithmetic, MatMulGivesOneAnswerWhicheverOperandsArePacked) {
  // Less their zero points, [[1,2,3],[4,5,6]] × [[1,0],[0,1],[2,-2]] = [[7,-4],[16,-7]].
  const Tensor<int8_t> left = {Quantized(Type::kInt8, {2, 3}, 0.5, 10), {11, 12, 13, 14, 15, 16}};
  const Tensor<int8_t> right = {Quantized(Type::kInt8, {3, 2}, 0.5, -1), {0, -1, -1, 0, 1, -3}};
  for (const bool left_is_constant : {false, true}) {
    for (const bool right_is_constant : {false, true}) {
      EXPECT_EQ(MatMul(left, right, {false, false, left_is_constant, right_is_constant},
                       Quantized(Type::kInt8, {}, 0.25, 3)),
                (Int8s{10, -1, 19, -4}))
          << left_is_constant << right_is_constant;
    }
  }
}

TEST_P(Arithmetic, MatMulBroadcastsAnAdjointConstantOverBatches) {
  // Two batches of one row each, stored as columns, times [[1,3,5],[2,4,6]] stored transposed.
  EXPECT_EQ(MatMul<float>({{Type::kFloat32, {2, 2, 1}}, {1, 10, -1, 0}},
                          {{Type::kFloat32, {3, 2}}, {1, 2, 3, 4, 5, 6}}, {true, true, false, true},
                          {Type::kFloat32}),
            (Floats{21, 43, 65, -1, -3, -5}));
}

TEST_P(Arithmetic, MatMulAccumulatesInt16In64Bits) {
  // 1024 × 2^30 ÷ 2^28
  const Int16s lowest(1024, INT16_MIN);
  EXPECT_EQ(MatMul<int16_t>({Quantized(Type::kInt16, {1, 1024}, 1), lowest},
                            {Quantized(Type::kInt16, {1024, 1}, 1), lowest},
                            {false, false, false, true}, Quantized(Type::kInt16, {}, 0x1p28F)),
            Int16s{4096});
}

TEST(Targets, IncludeForeignOnes) {
  EXPECT_TRUE(RunsNatively(NativeTarget()));
  EXPECT_FALSE(RunsNatively(Target::kArmDsp));
  EXPECT_FALSE(RunsNatively(Target::kHelium));
}

TEST(PlanAdd, NamesTheOperandAndTheCause) {
  const auto refusal = [](const TensorInfo& a, const TensorInfo& b, const AddOptions& options) {
    TensorInfo output = a;
    AddPlan plan;
    return Text(PlanAdd(a, b, options, output, plan));
  };
  EXPECT_EQ(refusal({Type::kInt32, {6}}, {Type::kInt32, {5}}, {}),
            "input 1: axis 0 has size 5, which does not broadcast with 6");
  EXPECT_EQ(refusal({Type::kBool}, {Type::kBool}, {}), "input 0: type bool is not supported");
  EXPECT_EQ(refusal(Quantized(Type::kInt8, {}, 1), Quantized(Type::kInt8, {}, 1, 128), {}),
            "input 1: zero point 128 is outside the range of int8");
  EXPECT_EQ(refusal(Quantized(Type::kInt16, {}, 1), Quantized(Type::kInt16, {}, 0.75),
                    {Activation::kNone, true}),
            "the inputs' scales are not powers of two");
}

TEST(PlanAddN, NamesTheInputOfAnotherShape) {
  const TensorInfo inputs[] = {{Type::kInt32, {2}}, {Type::kInt32, {2}}, {Type::kInt32, {1}}};
  TensorInfo output = {Type::kInt32};
  AddNPlan plan;
  EXPECT_EQ(Text(PlanAddN(inputs, output, plan)), "input 2: shape differs from input 0");
}

TEST(PlanBatchMatMul, NamesBothDepths) {
  TensorInfo output;
  BatchMatMulPlan plan;
  EXPECT_EQ(
      Text(PlanBatchMatMul({Type::kFloat32, {2, 3}}, {Type::kFloat32, {4, 2}}, {}, output, plan)),
      "input 1: has depth 4, but input 0 has depth 3");
}

}  // namespace
}  // namespace etalon
