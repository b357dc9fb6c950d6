#include "conformance/cases/array.h"

#include <cmath>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "kernels/core/numbers.h"

namespace etalon {
namespace {

double FromHalf(uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double magnitude = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 != 0 ? -magnitude : magnitude;
}

template <typename T>
T Element(const std::string& bytes, int64_t index) {
  return LoadUnaligned<T>(&bytes[index * sizeof(T)]);
}

}  // namespace

int64_t ElementCount(const Dims& shape) {
  int64_t count = 1;
  // Saturates, so that a hostile shape fails its size check.
  for (const int32_t size : shape) count = Min<int64_t>(count, INT32_MAX) * Max(size, 0);
  return Min<int64_t>(count, INT32_MAX);
}

std::string ShapeText(const Dims& shape) {
  return absl::StrCat("[", absl::StrJoin(shape, ","), "]");
}

std::string KindText(Type type, const Dims& shape) {
  return absl::StrCat(TypeName(type), " ", ShapeText(shape));
}

bool IsFloat(Type type) {
  return TypeSet{Type::kFloat16, Type::kBfloat16, Type::kFloat32, Type::kFloat64}.Has(type);
}

void Array::Resize(Dims new_shape) {
  shape = std::move(new_shape);
  bytes.assign(size() * ElementBytes(type), '\0');
}

int64_t Array::Integer(int64_t index) const {
  switch (type) {
    case Type::kInt8:
      return Element<int8_t>(bytes, index);
    case Type::kUint8:
    case Type::kBool:
      return Element<uint8_t>(bytes, index);
    case Type::kInt16:
      return Element<int16_t>(bytes, index);
    case Type::kUint16:
      return Element<uint16_t>(bytes, index);
    case Type::kInt32:
      return Element<int32_t>(bytes, index);
    case Type::kUint32:
      return Element<uint32_t>(bytes, index);
    default:
      return Element<int64_t>(bytes, index);
  }
}

void Array::SetInteger(int64_t index, int64_t value) {
  const int32_t width = ElementBytes(type);
  std::memcpy(&bytes[index * width], &value, width);
}

double Array::Number(int64_t index) const {
  switch (type) {
    case Type::kFloat16:
      return FromHalf(Element<uint16_t>(bytes, index));
    case Type::kBfloat16:
      return BitCast<float>(uint32_t{Element<uint16_t>(bytes, index)} << 16);
    case Type::kFloat32:
      return Element<float>(bytes, index);
    case Type::kFloat64:
      return Element<double>(bytes, index);
    default:
      return static_cast<double>(Integer(index));
  }
}

void Array::SetNumber(int64_t index, double value) {
  if (type == Type::kFloat64) return StoreUnaligned(&bytes[index * sizeof(double)], value);
  StoreUnaligned(&bytes[index * sizeof(float)], static_cast<float>(value));
}

}  // namespace etalon
