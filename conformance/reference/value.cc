#include "conformance/reference/value.h"

#include <algorithm>
#include <cmath>

#include "conformance/reference/arithmetic.h"

namespace etalon::reference {
namespace {

template <typename Sizes>
void RequireWithinLimits(const Value& value, const Sizes& shape) {
  const Type type = value.type;
  RequireInScope(ElementBytes(type) != 0, "unsupported type");
  RequireInScope(shape.size() <= kMaxRank, "rank above the limit");
  Wide bytes = ElementBytes(type);
  for (const int64_t size : shape) {
    Require(size >= 0, "negative size");
    bytes *= std::max<int64_t>(size, 1);
    RequireInScope(bytes <= kMaxTensorBytes, "tensor above the size limit");
  }
  if (bytes / ElementBytes(type) > value.most_elements) throw OverBudget();
}

}  // namespace

void Value::Allocate(const std::vector<int64_t>& new_shape) {
  RequireWithinLimits(*this, new_shape);
  Resize(Dims(new_shape.begin(), new_shape.end()));
}

std::vector<double> Value::Numbers() const {
  std::vector<double> values(size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = Number(i);
  return values;
}

void RequireValidShape(const Value& value) { RequireWithinLimits(value, value.shape); }

void RequireValidQuantization(const Value& value) {
  if (!value.is_quantized()) return;
  for (const float scale : value.scales)
    Require(scale > 0 && std::isfinite(scale), "invalid scale");
  Require(value.zero_point >= Lowest(value.type) && value.zero_point <= Highest(value.type),
          "zero point out of range");
  Require(value.scales.size() == 1 ||
              (value.channel_axis >= 0 && value.channel_axis < value.rank() &&
               value.scales.size() == static_cast<size_t>(value.shape[value.channel_axis])),
          "the scales do not match the channels");
}

void RequireType(const Value& value, std::initializer_list<Type> types) {
  if (value.is_real) return;
  RequireInScope(std::count(types.begin(), types.end(), value.type) != 0, "unsupported type");
  RequireInScope(value.scales.size() <= 1, "more than one scale");
  RequireValidQuantization(value);
}

void RequireAlike(const Value& value, const Value& like) {
  Require(value.is_real || value.type == like.type, "types differ");
  RequireType(value, {like.type});
  Require(value.is_quantized() == like.is_quantized(), "only some tensors are quantized");
}

void RequireQuantizedIfNarrow(const Value& value) {
  RequireInScope(value.is_quantized() == (ElementBytes(value.type) <= 2),
                 "quantization does not suit the type");
  Require(value.type != Type::kInt16 || value.zero_point == 0, "int16 zero point is not 0");
}

std::vector<int64_t> IndexList(const Value& value) {
  RequireType(value, {Type::kInt32, Type::kInt64});
  std::vector<int64_t> values(value.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = std::clamp<int64_t>(value.Integer(i), INT32_MIN, INT32_MAX);
  }
  return values;
}

std::vector<int64_t> ConstantList(const Value& value) {
  RequireInScope(value.is_constant && value.size() <= 2 * kMaxRank, "not a short constant list");
  return IndexList(value);
}

void RequireUnary(const Call& call, const Value& output, std::initializer_list<Type> types) {
  RequireType(call[0], types);
  RequireAlike(output, call[0]);
  RequireQuantizedIfNarrow(call[0]);
  RequireQuantizedIfNarrow(output);
}

int32_t Axis(int64_t axis, int32_t rank) {
  Require(axis >= -rank && axis < rank, "axis out of range");
  return static_cast<int32_t>(axis < 0 ? axis + rank : axis);
}

void ForEachPosition(const Dims& shape, const std::function<void(int64_t, const Dims&)>& visit) {
  Dims position(shape.size());
  const int64_t count = ElementCount(shape);
  for (int64_t index = 0; index < count; ++index) {
    visit(index, position);
    for (size_t axis = shape.size(); axis-- > 0;) {
      if (++position[axis] < shape[axis]) break;
      position[axis] = 0;
    }
  }
}

int64_t FlatIndex(const Dims& shape, const Dims& position) {
  int64_t index = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const int32_t at = position[position.size() - shape.size() + axis];
    index = index * shape[axis] + (shape[axis] == 1 ? 0 : at);
  }
  return index;
}

Dims BroadcastShape(const Dims& a, const Dims& b) {
  Dims shape = a.size() > b.size() ? a : b;
  const Dims& shorter = a.size() > b.size() ? b : a;
  for (size_t axis = 0; axis < shorter.size(); ++axis) {
    int32_t& size = shape[shape.size() - shorter.size() + axis];
    Require(size == shorter[axis] || size == 1 || shorter[axis] == 1, "shapes do not broadcast");
    if (size == 1) size = shorter[axis];
  }
  return shape;
}

}  // namespace etalon::reference
