#include <algorithm>
#include <cmath>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

// Two operands, of which at most one is a constant.
Dims DrawOperands(Draft& draft, const Value& a_kind, const Value& b_kind) {
  Choices& choices = draft.choices;
  const auto [a_shape, b_shape] = DrawBroadcastShapes(choices, 6, choices.OneIn(12) ? 12000 : 1200);
  const int32_t a = draft.Drawn(a_kind, a_shape, Role::kEither, Data::kAnyFloats);
  const int32_t b = draft.Drawn(
      b_kind, b_shape, draft[a].is_constant ? Role::kInput : Role::kEither, Data::kAnyFloats);
  draft.MaySpoil("no_broadcast", [=](Draft& d) {
    d[a].shape = {2, 3};
    d[b].shape = {d.choices.Pick({2, 4, 0})};
  });
  draft.MaySpoil("types_differ", [=](Draft& d) {
    d[b].type = d[a].type == Type::kInt32 ? Type::kFloat32 : Type::kInt32;
  });
  draft.MaySpoil("one_input", [](Draft& d) { d.last_operator().inputs.pop_back(); });
  draft.MaySpoil("huge_output", [=](Draft& d) {
    d[a].shape = {40000, 1};
    d[b].shape = {40000};
  });
  if (a_kind.is_quantized())
    draft.MaySpoil("partly_quantized", [=](Draft& d) { d[b].scales.clear(); });
  return {a, b};
}

void GenerateAdd(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type =
      choices.Pick({Type::kInt8, Type::kInt8, Type::kInt8, Type::kInt16, Type::kInt16,
                    Type::kFloat32, Type::kFloat32, Type::kUint8, Type::kInt32, Type::kInt64});
  Value a = choices.OneIn(8) ? Kind(type) : DrawKind(choices, type);
  Value b = a.is_quantized() ? DrawKind(choices, type) : a;
  if (a.is_quantized()) {
    if (choices.OneIn(6)) b.scales = a.scales;
    if (choices.OneIn(10)) b.scales = {choices.Scale(-45, 20)};
    if (type == Type::kInt16 && choices.OneIn(10))
      a.zero_point = choices.Between(INT16_MIN, INT16_MAX);
  }
  Use use = {
      operators::kAdd, DrawOperands(draft, a, b), {11, {DrawActivation(choices), uint8_t{0}}}};
  use.version = type == Type::kInt8    ? 2
                : type == Type::kInt16 ? (a.is_quantized() ? 3 : 5)
                : type == Type::kInt64 ? 4
                                       : 1;
  if (a.is_quantized()) {
    // Each input is rounded to 2^-19 of the larger step, or 2^-14 for int16.
    const double resolution =
        std::ldexp(std::max(a.scale(), b.scale()), type == Type::kInt16 ? -14 : -19);
    use.steps_from_real = [=](double scale) { return 1 + resolution / scale; };
  }
  draft.ApplyCalibrated(use, type);
  draft.MaySpoil("tanh_activation",
                 [](Draft& d) { d.last_operator().options.fields[0] = uint8_t{4}; });
  draft.MaySpoil("foreign_options", [](Draft& d) { d.last_operator().options.type = 21; });
}

void GenerateAddPowerOfTwo(Draft& draft) {
  Choices& choices = draft.choices;
  const Value larger = Kind(Type::kInt16, std::ldexp(1.0F, -choices.Between(4, 15)), 0);
  const Value smaller =
      Kind(Type::kInt16, std::ldexp(larger.scale(), -choices.Pick({0, 1, 2, 3, 7, 15, 16, 40})), 0);
  const Dims inputs =
      choices.Flip() ? DrawOperands(draft, larger, smaller) : DrawOperands(draft, smaller, larger);
  const int32_t output =
      draft.Apply({operators::kAddPowerOfTwo, inputs, {0, {}, {DrawActivation(choices)}}}, larger);
  draft.MaySpoil("odd_scale", [=](Draft& d) { d[inputs[0]].scales[0] *= 0.75F; });
  draft.MaySpoil("output_scale", [=](Draft& d) { d[output].scales[0] *= 2; });
  draft.MaySpoil("zero_point", [=](Draft& d) { d[inputs[1]].zero_point = 1; });
}

}  // namespace

std::pair<Dims, Dims> DrawBroadcastShapes(Choices& choices, int32_t most_rank,
                                          int32_t most_elements) {
  const Dims shape = choices.Shape(choices.Between(0, most_rank), most_elements);
  Dims shapes[] = {shape, shape};
  if (choices.OneIn(4)) return {shape, shape};
  const bool both = choices.Flip();
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (choices.Flip()) shapes[both ? choices.Below(2) : 1][axis] = 1;
  }
  if (choices.Flip())
    shapes[1].erase(shapes[1].begin(), shapes[1].begin() + choices.Below(shape.size() + 1));
  if (choices.Flip()) std::swap(shapes[0], shapes[1]);
  return {shapes[0], shapes[1]};
}

const Generator kAdd = {1500, GenerateAdd};
const Generator kAddPowerOfTwo = {150, GenerateAddPowerOfTwo};

}  // namespace etalon::generators
