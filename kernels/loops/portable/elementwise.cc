#include "kernels/loops/portable/loops.h"

namespace etalon {

template <typename T>
void PortableLoops::Add(const void* parameters, const void* a, const void* b, void* output,
                        int32_t count) {
  const auto map = [&](auto activate) {
    const T* x = At<T>(a);
    const T* y = At<T>(b);
    T* z = At<T>(output);
    Repeat(count, [&] {
      if constexpr (std::is_integral_v<T>) {
        *z++ = activate(WrappingAdd(*x++, *y++));
      } else {
        *z++ = activate(*x++ + *y++);
      }
    });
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

}  // namespace etalon
