#include <cmath>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

// Quantized inputs often hold every 8-bit value, and sometimes have extreme scales.
int32_t DrawInput(Draft& draft, Type type, Data data) {
  Choices& choices = draft.choices;
  Value kind =
      type == Type::kInt32 ? Kind(type, choices.Scale(-30, -10), 0) : DrawKind(choices, type);
  if (kind.is_quantized() && choices.OneIn(5)) kind.scales = {choices.Scale(-34, 6)};
  const bool is_whole_range = ElementBytes(type) == 1 && choices.Flip();
  const int32_t input =
      draft.Drawn(kind, is_whole_range ? Dims{256} : choices.Shape(choices.Between(0, 4), 700),
                  Role::kInput, data);
  for (int32_t i = 0; is_whole_range && i < 256; ++i) draft[input].SetInteger(i, i);
  return input;
}

template <const Operator& kOperator>
void GenerateActivation(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  const bool is_rsqrt = &kOperator == &operators::kRsqrt;
  const int32_t input = DrawInput(draft, type, is_rsqrt ? Data::kNormalFloats : Data::kAnyFloats);
  if (is_rsqrt && !choices.OneIn(6)) {
    Value& value = draft[input];
    for (int64_t i = 0, size = value.size(); i < size; ++i) {
      type == Type::kFloat32 ? value.SetNumber(i, std::abs(value.Number(i)))
                             : value.SetInteger(i, std::max(value.Integer(i), value.zero_point));
    }
  }
  const int32_t output = AddActivation(draft, input, kOperator);
  draft.MaySpoil("types_differ", [=](Draft& d) { d[output].type = Type::kInt32; });
  draft.MaySpoil("two_inputs", [=](Draft& d) { d.last_operator().inputs.push_back(input); });
  if (type != Type::kFloat32)
    draft.MaySpoil("unquantized", [=](Draft& d) { d[input].scales.clear(); });
  if (type != Type::kFloat32 &&
      (&kOperator == &operators::kLogistic || &kOperator == &operators::kTanh)) {
    draft.MaySpoil("output_scale", [=](Draft& d) { d[output].scales[0] *= 2; });
  }
}

void GenerateQuantize(Draft& draft) {
  Choices& choices = draft.choices;
  const Type from = choices.Pick({Type::kFloat32, Type::kFloat32, Type::kInt8, Type::kUint8,
                                  Type::kInt16, Type::kInt16, Type::kInt32});
  const Type to = choices.Pick({Type::kInt8, Type::kInt8, Type::kUint8, Type::kInt16,
                                from == Type::kFloat32 ? Type::kInt16 : Type::kInt32});
  const int32_t input = DrawInput(draft, from, Data::kAnyFloats);
  Value kind = to == Type::kInt32 ? Kind(to, choices.Scale(-28, -8), 0) : DrawKind(choices, to);
  if (draft[input].is_quantized() && choices.OneIn(3)) kind.scales = draft[input].scales;
  if (to == Type::kInt16 && choices.OneIn(4))
    kind.zero_point = choices.Between(INT16_MIN, INT16_MAX);
  // Ties, and the floats next to them.
  for (int64_t i = 0; from == Type::kFloat32 && i < draft[input].size(); i += 3) {
    const float tie = (static_cast<float>(i % 41 - 20) + 0.5F) * kind.scale();
    draft[input].SetNumber(i, i % 2 == 0 ? tie : std::nextafter(tie, 0.0F));
  }
  Use use = {operators::kQuantize, {input}, {89}};
  // A 31-bit mantissa is off by up to a step at the end of int32.
  if (to == Type::kInt32) use.steps_from_real = [](double) { return 2; };
  const int32_t output = draft.Apply(use, kind);
  draft.MaySpoil("unquantized", [=](Draft& d) { d[output].scales.clear(); });
}

void GenerateDequantize(Draft& draft) {
  const Type type = draft.choices.Pick({Type::kInt8, Type::kUint8, Type::kInt16});
  const int32_t input = DrawInput(draft, type, Data::kOrdinary);
  const int32_t output = draft.Apply({operators::kDequantize, {input}, {38}}, Kind(Type::kFloat32));
  draft.MaySpoil("unquantized", [=](Draft& d) { d[input].scales.clear(); });
  draft.MaySpoil("integer_output", [=](Draft& d) { d[output].type = Type::kInt32; });
}

int32_t QuantizeVersion(const reference::Call& /*call*/, const Value& output) {
  return output.type == Type::kInt16 ? 2 : 1;
}

}  // namespace

int32_t AddActivation(Draft& draft, int32_t input, const Operator& op) {
  const Type type = draft[input].type;
  Use use = {op, {input}};
  if (type == Type::kFloat32) return draft.Apply(use);
  if (&op == &operators::kRsqrt) {
    // The root of the stored value is rounded to 2^-20.
    use.steps_from_real = [step = draft[input].scale()](double scale) {
      return 1.02 + 0x1p-20 / std::sqrt(step) / scale;
    };
    return draft.ApplyCalibrated(use, type);
  }
  const bool is_tanh = &op == &operators::kTanh;
  if (!is_tanh && &op != &operators::kLogistic) {
    use.steps_from_real = [](double) { return 1.01; };
    return draft.choices.Flip() ? draft.Apply(use) : draft.ApplyCalibrated(use, type);
  }
  use.steps_from_real = [=](double) { return type == Type::kInt8 ? 1.1 : is_tanh ? 12 : 4; };
  return draft.Apply(use, type == Type::kInt16 ? Kind(type, 0x1p-15F, 0)
                          : is_tanh            ? Kind(type, 0x1p-7F, 0)
                                               : Kind(type, 0x1p-8F, INT8_MIN));
}

const Generator kDequantize = {100, GenerateDequantize, VersionByType<2, 3>};
const Generator kLogistic = {200, GenerateActivation<operators::kLogistic>, VersionByType<2, 3>};
const Generator kQuantize = {300, GenerateQuantize, QuantizeVersion};
const Generator kRelu = {150, GenerateActivation<operators::kRelu>, VersionByType<2, 3>};
const Generator kRelu6 = {150, GenerateActivation<operators::kRelu6>, VersionByType<2, 3>};
const Generator kRsqrt = {200, GenerateActivation<operators::kRsqrt>, VersionByType<2, 3>};
const Generator kTanh = {200, GenerateActivation<operators::kTanh>, VersionByType<2, 3>};

}  // namespace etalon::generators
