// The operators that only move elements. Letters stand for elements, and dots for padding.
#include <sanitizer/asan_interface.h>

#include <string>
#include <vector>

#include "kernels/batch_space.h"
#include "kernels/layout.h"
#include "kernels/rearrange.h"
#include "kernels/tests/planning.h"

namespace etalon {
namespace {

// Between exact heap blocks, so that ASan sees any access past either. Unwritten bytes are dots.
template <typename Plan>
std::string Move(void (*run)(const Plan&, const void*, void*), const Plan& plan,
                 const std::string& input, size_t output_bytes) {
  const std::vector<char> source(input.begin(), input.end());
  std::vector<char> target(output_bytes, '.');
  run(plan, source.data(), target.data());
  return {target.begin(), target.end()};
}

class Movement : public testing::TestWithParam<Target> {
 protected:
  TensorInfo output = {Type::kUint8};
  CopyPlan copy;
  BatchSpacePlan blocks;
};

INSTANTIATE_TEST_SUITE_P(Targets, Movement, EveryTarget(), TargetName);

TEST_P(Movement, TransposePermutesAxes) {
  ASSERT_EQ(Text(PlanTranspose({Type::kUint8, {2, 2, 3}}, {-1, 0, 1}, output, copy, GetParam())),
            "");
  EXPECT_TRUE(output.shape == (Shape{3, 2, 2}));
  EXPECT_EQ(Move(RunCopy, copy, "abcdefghijkl", 12), "adgjbehkcfil");
}

TEST_P(Movement, ReverseKeepsTheBytesOfAnElementInOrder) {
  output.type = Type::kFloat16;
  ASSERT_EQ(Text(PlanReverse({Type::kFloat16, {2, 2, 2}}, {-1, 0}, output, copy, GetParam())), "");
  EXPECT_EQ(Move(RunCopy, copy, "AaBbCcDdEeFfGgHh", 16), "FfEeHhGgBbAaDdCc");
}

TEST_P(Movement, RefusesAnAxisNamedTwice) {
  EXPECT_EQ(Text(PlanReverse({Type::kUint8, {2, 2}}, {1, -1}, output, copy, GetParam())),
            "input 1: names axis 1 twice");
}

TEST_P(Movement, EachReorderSkipsThePaddingOfBothSides) {
  const struct {
    Reorder reorder;
    Shape input_shape;
    Shape output_shape;
    std::string input;
    std::string output;
  } examples[] = {
      {Reorder::kNchwToNhwc,
       {1, 2, 2, 3},
       {1, 2, 3, 2},
       "abc#def#ghi#jkl",
       "ag..bh..ci..dj..ek..fl"},
      {Reorder::kNhwcToNchw,
       {1, 2, 2, 3},
       {1, 3, 2, 2},
       "abc#def#ghi#jkl",
       "ad..gj..be..hk..cf..il"},
      {Reorder::kTranspose2D, {2, 3}, {3, 2}, "abc#def", "ad..be..cf"},
      {Reorder::kTranspose3D, {2, 2, 3}, {2, 3, 2}, "abc#def#ghi#jkl", "ad..be..cf..gj..hk..il"},
      {Reorder::kFlatten, {2, 1, 2, 3}, {2, 6}, "abc#def#ghi#jkl", "abcdef..ghijkl"},
      {Reorder::kFlattenTransposed,
       {2, 1, 2, 3},
       {6, 2},
       "abc#def#ghi#jkl",
       "ag..bh..ci..dj..ek..fl"}};
  for (const auto& example : examples) {
    SCOPED_TRACE(static_cast<int>(example.reorder));
    ASSERT_EQ(Text(PlanReorder({Type::kUint8, example.input_shape}, {example.reorder, 4, 4}, output,
                               copy, GetParam())),
              "");
    EXPECT_TRUE(output.shape == example.output_shape);
    EXPECT_EQ(Move(RunCopy, copy, example.input, example.output.size()), example.output);
  }
}

// A matrix whose rows are padded, but for the last. ASan reports any access to the padding, even
// one whose value is then thrown away or written back.
class PaddedMatrix {
 public:
  // In elements. ASan can only poison the end of an aligned group of 8 bytes.
  static constexpr int32_t kAlignment = 8;

  PaddedMatrix(int32_t rows, int32_t columns, int32_t width)
      : width_(width),
        stride_(PaddedShape({columns}, kAlignment)[0] * width),
        bytes_((rows - 1) * stride_ + columns * width) {
    for (int32_t row = 0; row + 1 < rows; ++row) {
      ASAN_POISON_MEMORY_REGION(At(row, columns), stride_ - columns * width);
    }
  }

  char* At(int32_t row, int32_t column) { return &bytes_[row * stride_ + column * width_]; }

 private:
  int32_t width_;
  int32_t stride_;
  std::vector<char> bytes_;
};

TEST_P(Movement, ReorderNeverTouchesPaddingAtAnyTileSize) {
  for (const Type type : {Type::kInt8, Type::kInt16, Type::kFloat32, Type::kInt64}) {
    const int32_t width = ElementBytes(type);
    for (const int32_t rows : {1, 2, 3, 4, 7, 9, 15, 17, 33, 65}) {
      for (const int32_t columns : {1, 2, 3, 4, 7, 9, 15, 17, 33, 65}) {
        SCOPED_TRACE(testing::Message() << TypeName(type) << " " << rows << "x" << columns);
        output.type = type;
        ASSERT_EQ(Text(PlanReorder(
                      {type, {rows, columns}},
                      {Reorder::kTranspose2D, PaddedMatrix::kAlignment, PaddedMatrix::kAlignment},
                      output, copy, GetParam())),
                  "");
        PaddedMatrix source(rows, columns, width);
        PaddedMatrix target(columns, rows, width);
        for (int32_t row = 0; row < rows; ++row) {
          for (int32_t byte = 0; byte < columns * width; ++byte) {
            source.At(row, 0)[byte] = static_cast<char>(1 + (row * 37 + byte) % 251);
          }
        }
        RunCopy(copy, source.At(0, 0), target.At(0, 0));
        for (int32_t i = 0; i < rows * columns; ++i) {
          ASSERT_EQ(std::string(target.At(i % columns, i / columns), width),
                    std::string(source.At(i / columns, i % columns), width));
        }
      }
    }
  }
}

TEST_P(Movement, SpaceToBatchPadsWithTheZeroPoint) {
  output = Quantized(Type::kUint8, {}, 1, '0');
  ASSERT_EQ(Text(PlanSpaceToBatch(Quantized(Type::kUint8, {1, 2, 3, 1}, 1, '0'), {2, 2},
                                  {0, 0, 1, 0}, output, blocks, GetParam())),
            "");
  EXPECT_TRUE(output.shape == (Shape{4, 1, 2, 1}));
  EXPECT_EQ(Move(RunBatchSpace, blocks, "abcdef", 8), "0bac0edf");
}

TEST_P(Movement, BatchToSpaceInterleavesAndCrops) {
  ASSERT_EQ(
      Text(PlanBatchToSpace({Type::kUint8, {4, 2, 1}}, {2}, {0, 1}, output, blocks, GetParam())),
      "");
  EXPECT_TRUE(output.shape == (Shape{2, 3, 1}));
  EXPECT_EQ(Move(RunBatchSpace, blocks, "abcdefgh", 6), "aebcgd");
}

TEST_P(Movement, BatchToSpaceRefusesAPartialBlock) {
  EXPECT_EQ(
      Text(PlanBatchToSpace({Type::kUint8, {3, 2, 1}}, {2}, {0, 0}, output, blocks, GetParam())),
      "input 0: batch size 3 is not a multiple of the block's 2 elements");
}

}  // namespace
}  // namespace etalon
