#ifndef CONFORMANCE_CASES_ARRAY_H_
#define CONFORMANCE_CASES_ARRAY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "kernels/core/span.h"
#include "kernels/core/tensor.h"

namespace etalon {

using Dims = std::vector<int32_t>;

int64_t ElementCount(const Dims& shape);
inline Dims ToDims(const Shape& shape) { return {shape.sizes().begin(), shape.sizes().end()}; }

// "[1,2,3]"
std::string ShapeText(const Dims& shape);
// "int8 [1,2,3]"
std::string KindText(Type type, const Dims& shape);

bool IsFloat(Type type);

inline Span<const uint8_t> AsBytes(absl::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// A tensor's values on the host, little-endian and row-major.
struct Array {
  int64_t size() const { return ElementCount(shape); }
  std::string Kind() const { return KindText(type, shape); }

  // Gives it a shape, and zeros.
  void Resize(Dims new_shape);

  // For integer types and bool. Setting wraps.
  int64_t Integer(int64_t index) const;
  void SetInteger(int64_t index, int64_t value);

  // Reading is for any type but complex64; setting is for float32 and float64.
  double Number(int64_t index) const;
  void SetNumber(int64_t index, double value);

  Type type = Type::kFloat32;
  Dims shape = {};
  std::string bytes = {};
};

}  // namespace etalon

#endif  // CONFORMANCE_CASES_ARRAY_H_
