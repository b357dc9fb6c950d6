#include <algorithm>
#include <cmath>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

struct Sizes {
  int32_t rows;
  int32_t columns;
  int32_t depth;
  int32_t batches;
  Data data = Data::kOrdinary;
};

Sizes DrawSizes(Choices& choices, Type type) {
  switch (choices.Below(40)) {
    case 1:  // Sums at and past the end of 32 bits.
      return {1, choices.Between(1, 2),
              type == Type::kInt8 ? choices.Pick({16384, 16600, 33000, 33100, 66000}) : 3000, 1,
              Data::kExtreme};
    case 2:
    case 3:
    case 4:
      return {choices.Size(7), choices.Size(18), choices.Size(1100), 1,
              choices.Flip() ? Data::kExtreme : Data::kOrdinary};
    case 5:
    case 6:  // More than one block of rows and one span of columns.
      return {choices.Between(47, 60), choices.Between(120, 140), choices.Size(20), 1};
    case 7:
      return {choices.Size(3), choices.Between(500, 700), choices.Size(9), 1};
    case 8:
      return {choices.Below(3), choices.Below(3), choices.Below(3), 6};
    default:
      const Sizes sizes = {choices.Size(26), choices.Size(70), choices.Size(70), 0};
      const int32_t work = sizes.rows * sizes.columns * (sizes.depth + 8);
      return {sizes.rows, sizes.columns, sizes.depth, std::clamp(20000 / work, 2, 24)};
  }
}

void Generate(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  const Sizes sizes = DrawSizes(choices, type);
  const bool adj_x = choices.OneIn(3);
  const bool adj_y = choices.Flip();
  auto [left_shape, right_shape] = DrawBroadcastShapes(choices, 3, sizes.batches);
  left_shape.insert(left_shape.end(),
                    {adj_x ? sizes.depth : sizes.rows, adj_x ? sizes.rows : sizes.depth});
  right_shape.insert(right_shape.end(),
                     {adj_y ? sizes.columns : sizes.depth, adj_y ? sizes.depth : sizes.columns});
  const int32_t constant = choices.Pick({-1, -1, 1, 1, 0});
  const int32_t left = draft.Drawn(DrawKind(choices, type), left_shape,
                                   constant == 0 ? Role::kConstant : Role::kInput, sizes.data);
  const int32_t right = draft.Drawn(DrawKind(choices, type), right_shape,
                                    constant == 1 ? Role::kConstant : Role::kInput, sizes.data);
  Use use = {operators::kBatchMatMul, {left, right}, {101, {uint8_t{adj_x}, uint8_t{adj_y}}}};
  if (type == Type::kInt16) use.steps_from_real = [](double) { return kWideSumSteps; };
  draft.ApplyCalibrated(use, type);

  draft.MaySpoil("depths_differ", [=](Draft& d) { ++d[right].shape.end()[adj_y ? -1 : -2]; });
  draft.MaySpoil("vector_operand", [=](Draft& d) { d[left].shape = {sizes.depth}; });
  draft.MaySpoil("batches_differ", [=](Draft& d) {
    d[left].shape = {2, 3, 3};
    d[right].shape = {3, 3, 3};
  });
  draft.MaySpoil("types_differ", [=](Draft& d) { d[right].type = Type::kInt32; });
  if (type == Type::kInt16)
    draft.MaySpoil("zero_point", [=](Draft& d) { d[right].zero_point = -1; });
  if (type != Type::kFloat32) {
    draft.MaySpoil("unquantized", [](Draft& d) {
      for (TensorSpec& tensor : d.graph.tensors) tensor.value.scales.clear();
    });
  }
}

}  // namespace

const Generator kBatchMatMul = {1500, Generate, VersionByType<2, 3>};

}  // namespace etalon::generators
