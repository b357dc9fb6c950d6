#include "conformance/generators/distortion.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <variant>

#include "absl/strings/str_cat.h"
#include "kernels/core/numbers.h"

namespace etalon::generators {
namespace {

// Near `value`, or at the edge of some type or limit.
int32_t OddInteger(Choices& choices, int64_t value) {
  if (choices.Flip())
    return static_cast<int32_t>(WrappingAdd<int64_t>(value, choices.Pick({1, -1, 2})));
  return choices.Pick({0,
                       1,
                       -1,
                       2,
                       3,
                       4,
                       -2,
                       7,
                       127,
                       128,
                       -129,
                       256,
                       32768,
                       -32769,
                       1 << 20,
                       1 << 24,
                       (1 << 24) + 1,
                       1 << 28,
                       1 << 30,
                       INT32_MAX,
                       INT32_MIN});
}

float OddFloat(Choices& choices, float value) {
  if (choices.Flip())
    return choices.Flip() ? value * choices.Scale(-40, 40) : choices.Scale(-149, 128);
  return choices.Pick({0.0F, -0.0F, -1.0F, NAN, INFINITY, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1.0F,
                       2 * value, value * 0.998F, value * 1.002F});
}

// Repeats or cuts the data to suit the type and shape, unless those are absurd.
void Refill(Value& value) {
  const size_t bytes = value.size() * ElementBytes(value.type);
  if (bytes >= 1 << 20) return;
  if (value.bytes.empty()) value.bytes = std::string(8, '\0').replace(0, 1, "\1");
  while (value.bytes.size() < bytes) value.bytes += value.bytes;
  value.bytes.resize(bytes);
}

const char* DistortShape(Choices& choices, Dims& shape) {
  const int32_t kind = shape.empty() ? 0 : choices.Below(4);
  if (kind == 0) {
    shape.insert(choices.Flip() ? shape.end() : shape.begin(), choices.Pick({1, 1, 1, 2, 6}), 1);
    return "more_axes";
  }
  const auto axis = shape.begin() + choices.Below(shape.size());
  if (kind == 1) {
    shape.erase(axis, choices.OneIn(3) ? shape.end() : axis + 1);
    return "fewer_axes";
  }
  *axis = OddInteger(choices, *axis);
  return *axis < 0 ? "negative_size" : *axis == 0 ? "empty" : "size";
}

const char* DistortQuantization(Choices& choices, Value& value) {
  if (!value.is_quantized()) {
    value.scales = {choices.Pick({0.5F, 0.0F})};
    return "quantized";
  }
  switch (choices.Below(6)) {
    case 0:
      value.scales.clear();
      value.zero_point = 0;
      return "unquantized";
    case 1:
      value.zero_point = OddInteger(choices, value.zero_point);
      return "zero_point";
    case 2: {
      value.channel_axis = choices.Between(-1, value.rank());
      const bool exists = value.channel_axis >= 0 && value.channel_axis < value.rank();
      value.scales.resize(std::clamp(exists ? value.shape[value.channel_axis] : 2, 1, 1000),
                          value.scale());
      return "scale_axis";
    }
    default:
      float& scale = value.scales[choices.Below(value.scales.size())];
      scale = OddFloat(choices, scale);
      return "scale";
  }
}

const char* DistortTensor(Choices& choices, Value& value) {
  const char* name = "type";
  const int32_t kind = choices.Below(8);
  if (kind == 0) {
    value.type = choices.OneIn(4) ? static_cast<Type>(choices.Pick({5, 13, 17, 19, 200}))
                                  : DrawAnyType(choices);
  } else if (kind < 3) {
    name = DistortShape(choices, value.shape);
  } else if (kind < 5 && TypeSet{Type::kInt32, Type::kInt64}.Has(value.type) &&
             static_cast<int64_t>(value.bytes.size()) >= ElementBytes(value.type)) {
    const int32_t index = choices.Below(value.bytes.size() / ElementBytes(value.type));
    value.SetInteger(index, choices.OneIn(8)
                                ? choices.Pick({INT64_MAX, INT64_MIN, int64_t{1} << 32})
                                : OddInteger(choices, value.Integer(index)));
    name = "value";
  } else {
    name = DistortQuantization(choices, value);
  }
  Refill(value);
  return name;
}

void DistortOption(Choices& choices, OptionField& field) {
  if (uint8_t* byte = std::get_if<uint8_t>(&field)) {
    *byte = choices.Pick({0, 1, 2, 3, 4, 255});
  } else if (int32_t* integer = std::get_if<int32_t>(&field)) {
    *integer = OddInteger(choices, *integer);
  } else if (float* real = std::get_if<float>(&field)) {
    *real = OddFloat(choices, *real);
  } else {
    DistortShape(choices, std::get<Dims>(field));
  }
}

}  // namespace

std::string Distort(Draft& draft) {
  Choices& choices = draft.choices;
  OperatorSpec& op = draft.graph.operators[choices.Below(draft.graph.operators.size())];
  const int32_t kind = choices.Below(8);
  if (kind >= 6 && !op.options.fields.empty()) {
    const int32_t field = choices.Below(op.options.fields.size());
    DistortOption(choices, op.options.fields[field]);
    return absl::StrCat("option", field);
  }
  if (kind >= 6 && !op.options.custom.empty()) {
    const int32_t field = choices.Below(op.options.custom.size());
    op.options.custom[field] = OddInteger(choices, op.options.custom[field]);
    return absl::StrCat("option", field);
  }
  const size_t operand = choices.Below(std::min<size_t>(op.inputs.size(), 4) + 1);
  if (operand == 0) return absl::StrCat("output_", DistortTensor(choices, draft[op.outputs[0]]));
  int32_t& input = op.inputs[operand - 1];
  const std::string role = absl::StrCat("input", operand - 1, "_");
  if (input >= 0 && draft.graph.tensors[input].has_data && choices.OneIn(10)) {
    draft.graph.tensors[input].misalignment = choices.Between(1, 7);
    return role + "place";
  }
  if (kind != 5 && input >= 0) return role + DistortTensor(choices, draft[input]);
  input = choices.Between(-1, static_cast<int32_t>(draft.graph.tensors.size()) - 1);
  return role + (input < 0 ? "absent" : "replaced");
}

}  // namespace etalon::generators
