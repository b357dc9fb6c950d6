#include "kernels/loops/portable/loops.h"

namespace etalon {

namespace {

template <typename T, typename Combine>
ETALON_INLINE inline void Map(const void* parameters, const void* a, const void* b, void* output,
                              int32_t count, Combine combine) {
  const auto map = [&](auto activate) ETALON_INLINE {
    const T* x = At<T>(a);
    const T* y = At<T>(b);
    T* z = At<T>(output);
    Repeat(count, [&]() ETALON_INLINE { *z++ = activate(combine(*x++, *y++)); });
  };
  const Activation activation = *At<Activation>(parameters);
  const Bounds<T> bounds = BoundsOf<T>(activation);
  if (activation == Activation::kNone) {
    map([](T value) { return value; });
  } else if (activation == Activation::kRelu) {
    map([](T value) { return Max<T>(value, 0); });
  } else {
    map([=](T value) { return Clamp(value, bounds.min, bounds.max); });
  }
}

template <typename T>
T Difference(T a, T b) {
  return WrappingAdd(a, WrappingMultiply<T>(b, -1));
}

}  // namespace

template <typename T>
void PortableLoops::Add(const void* parameters, const void* a, const void* b, void* output,
                        int32_t count) {
  Map<T>(parameters, a, b, output, count, [](T x, T y) {
    if constexpr (std::is_integral_v<T>) {
      return WrappingAdd(x, y);
    } else {
      return x + y;
    }
  });
}

template <typename T>
void PortableLoops::SubtractIntegers(const void* parameters, const void* a, const void* b,
                                     void* output, int32_t count) {
  Map<T>(parameters, a, b, output, count, [](T x, T y) { return Difference(x, y); });
}

template <typename T>
void PortableLoops::MultiplyIntegers(const void* parameters, const void* a, const void* b,
                                     void* output, int32_t count) {
  Map<T>(parameters, a, b, output, count, [](T x, T y) { return WrappingMultiply(x, y); });
}

template <typename T>
void PortableLoops::SquareIntegerDifferences(const void* parameters, const void* a, const void* b,
                                             void* output, int32_t count) {
  Map<T>(parameters, a, b, output, count,
         [](T x, T y) { return WrappingMultiply(Difference(x, y), Difference(x, y)); });
}

void PortableLoops::LookUp(const void* table, const void* input, void* output, int32_t count) {
  const uint8_t* from = At(input);
  uint8_t* to = At(output);
  Repeat(count, [&] { *to++ = At(table)[*from++]; });
}

void PortableLoops::AddShifted(const void* parameters, const void* a, const void* b, void* output,
                               int32_t count) {
  const ShiftedSum sum = *At<ShiftedSum>(parameters);
  for (int32_t i = 0; i < count; ++i) {
    const int32_t total = At<int16_t>(a)[i] + RoundingShift<int32_t>(At<int16_t>(b)[i], sum.shift);
    At<int16_t>(output)[i] = static_cast<int16_t>(Clamp(total, sum.range.min, sum.range.max));
  }
}

template RowLoop PortableLoops::Add<float>;
template RowLoop PortableLoops::Add<int8_t>;
template RowLoop PortableLoops::Add<uint8_t>;
template RowLoop PortableLoops::Add<int16_t>;
template RowLoop PortableLoops::Add<int32_t>;
template RowLoop PortableLoops::Add<int64_t>;
template RowLoop PortableLoops::SubtractIntegers<int32_t>;
template RowLoop PortableLoops::SubtractIntegers<int64_t>;
template RowLoop PortableLoops::MultiplyIntegers<int32_t>;
template RowLoop PortableLoops::MultiplyIntegers<int64_t>;
template RowLoop PortableLoops::SquareIntegerDifferences<int32_t>;

}  // namespace etalon
