#include <algorithm>
#include <cmath>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

// Two operands, of which at most one is a constant.
Dims DrawOperands(Draft& draft, const Value& a_kind, const Value& b_kind,
                  Data data = Data::kAnyFloats) {
  Choices& choices = draft.choices;
  const auto [a_shape, b_shape] = DrawBroadcastShapes(choices, 6, choices.OneIn(12) ? 12000 : 1200);
  const int32_t a = draft.Drawn(a_kind, a_shape, Role::kEither, data);
  const int32_t b =
      draft.Drawn(b_kind, b_shape, draft[a].is_constant ? Role::kInput : Role::kEither, data);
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

// With scales that are sometimes equal, and sometimes far apart.
std::pair<Value, Value> DrawKinds(Choices& choices, Type type) {
  const Value a = DrawKind(choices, type);
  Value b = DrawKind(choices, type);
  if (a.is_quantized() && choices.OneIn(6)) b.scales = a.scales;
  if (a.is_quantized() && choices.OneIn(10)) b.scales = {choices.Scale(-45, 20)};
  return {a, b};
}

void ApplyWithActivation(Draft& draft, const Use& use) {
  draft.ApplyCalibrated(use, draft[use.inputs[0]].type);
  draft.MaySpoil("tanh_activation",
                 [](Draft& d) { d.last_operator().options.fields[0] = uint8_t{4}; });
  draft.MaySpoil("foreign_options", [](Draft& d) { d.last_operator().options.type = 9; });
}

void GenerateSum(Draft& draft, const Operator& op, Value a, const Value& b) {
  Choices& choices = draft.choices;
  if (a.is_quantized() && a.type == Type::kInt16 && choices.OneIn(10))
    a.zero_point = choices.Between(INT16_MIN, INT16_MAX);
  Use use = {op,
             DrawOperands(draft, a, b),
             {static_cast<uint8_t>(op.options_type), {DrawActivation(choices), uint8_t{0}}}};
  if (a.is_quantized()) use.steps_from_real = SumBound(op, a, b);
  ApplyWithActivation(draft, use);
}

void GenerateAdd(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type =
      choices.Pick({Type::kInt8, Type::kInt8, Type::kInt8, Type::kInt16, Type::kInt16,
                    Type::kFloat32, Type::kFloat32, Type::kUint8, Type::kInt32, Type::kInt64});
  const auto [a, b] =
      choices.OneIn(8) ? std::pair(Kind(type), Kind(type)) : DrawKinds(choices, type);
  GenerateSum(draft, operators::kAdd, a, b);
}

Type DrawArithmeticType(Choices& choices, Type widest) {
  return choices.OneIn(5) ? choices.Pick({Type::kInt32, widest}) : DrawNetworkType(choices);
}

void GenerateSub(Draft& draft) {
  const Type type = DrawArithmeticType(draft.choices, Type::kInt64);
  const auto [a, b] = DrawKinds(draft.choices, type);
  GenerateSum(draft, operators::kSub, a, b);
}

void GenerateMul(Draft& draft) {
  const Type type = DrawArithmeticType(draft.choices, Type::kInt64);
  auto [a, b] = DrawKinds(draft.choices, type);
  // Their product is so near a power of two that rounding it to 31 bits carries.
  if (a.is_quantized() && draft.choices.OneIn(10)) {
    a.scales = {std::ldexp(1 + 0x1p-23F, std::ilogb(a.scale()))};
    b.scales = {std::ldexp(1 - 0x1p-23F, std::ilogb(b.scale()))};
  }
  ApplyWithActivation(draft, {operators::kMul,
                              DrawOperands(draft, a, b, Data::kNormalFloats),
                              {21, {DrawActivation(draft.choices)}}});
}

void GenerateSquaredDifference(Draft& draft) {
  const Type type = DrawArithmeticType(draft.choices, Type::kInt32);
  const auto [a, b] = DrawKinds(draft.choices, type);
  Use use = {operators::kSquaredDifference, DrawOperands(draft, a, b, Data::kNormalFloats), {76}};
  if (a.is_quantized()) {
    // The difference is off by up to 1.25 of its units, and spans 2^15 of them.
    const double unit = std::ldexp(std::max(a.scale(), b.scale()), type == Type::kInt16 ? 1 : -6);
    use.steps_from_real = [=](double scale) { return 1 + 0x1.5p16 * unit * unit / scale; };
  }
  draft.ApplyCalibrated(use, type);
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

int32_t AddVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{output.type == Type::kInt16 && !output.is_quantized(), 5},
                       {output.type == Type::kInt64, 4},
                       {true, VersionByType<2, 3>(call, output)}});
}

int32_t SubVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{output.type == Type::kInt16, 5},
                       {output.type == Type::kInt64, 4},
                       {call[0].shape != call[1].shape && output.rank() > 4, 3},
                       {output.type == Type::kInt8, 2}});
}

int32_t MulVersion(const reference::Call& call, const Value& output) {
  return FirstVersion(
      {{output.type == Type::kInt64, 5},
       {output.type == Type::kInt16, 4},
       {output.is_quantized() && call[0].scale() * call[1].scale() / output.scale() >= 1, 3},
       {output.type == Type::kInt8, 2}});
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

StepBound SumBound(const Operator& op, const Value& a, const Value& b) {
  // Each input is rounded to 2^-19 of the larger step, or 2^-14 for int16. SUB's float32 multiplier
  // adds up to 2^-24 of an input's range.
  const bool is_int16 = a.type == Type::kInt16;
  const double rounding = is_int16 ? 0x1p-14 : 0x1p-19;
  const double multiplier = &op != &operators::kSub ? 0 : is_int16 ? 0x1p-8 : 0x1p-16;
  const double error = (2 * rounding + multiplier) * std::max(a.scale(), b.scale());
  return [=](double scale) { return 1 + error / scale; };
}

const Generator kAdd = {1500, GenerateAdd, AddVersion};
const Generator kMul = {400, GenerateMul, MulVersion};
const Generator kSquaredDifference = {250, GenerateSquaredDifference, VersionByType<2, 1>};
const Generator kSub = {400, GenerateSub, SubVersion};
const Generator kAddPowerOfTwo = {150, GenerateAddPowerOfTwo};

}  // namespace etalon::generators
