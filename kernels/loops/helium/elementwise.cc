#include "kernels/loops/instruction_set.h"

#ifdef ETALON_HELIUM_LOOPS

#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon::helium {
namespace {

// output = combine(a, b), in lanes of the elements' own width or, if kWiden, of 32 bits.
template <typename T, bool kWiden = false, typename Combine>
[[gnu::always_inline]] inline void Map(const void* a, const void* b, void* output, int32_t count,
                                       Combine combine) {
  constexpr int32_t kLanes = kWiden ? 4 : 16 / sizeof(T);
  const T* x = At<T>(a);
  const T* y = At<T>(b);
  T* z = At<T>(output);
  ForEachVector<kLanes, kWiden ? 2 : 4>(count, [&](auto lanes) {
    if constexpr (kWiden) {
      Store(z, combine(Load32(x, lanes), Load32(y, lanes)), lanes);
    } else {
      Store(z, combine(Load(x, lanes), Load(y, lanes)), lanes);
    }
    x += kLanes;
    y += kLanes;
    z += kLanes;
  });
}

}  // namespace

template <typename T>
void Loops::Add(const void* parameters, const void* a, const void* b, void* output, int32_t count) {
  if constexpr (sizeof(T) == 8) {
    PortableLoops::Add<T>(parameters, a, b, output, count);
  } else {
    using Vector = decltype(Load(At<T>(a), Whole()));
    const Activation activation = *At<Activation>(parameters);
    const Bounds<T> bounds = BoundsOf<T>(activation);
    const Vector min = Splat(bounds.min);
    const Vector max = Splat(bounds.max);
    const auto map = [&](auto activate) {
      Map<T>(a, b, output, count, [&](Vector x, Vector y) { return activate(x + y); });
    };
    if (activation == Activation::kNone) {
      map([](Vector x) { return x; });
    } else if (activation == Activation::kRelu) {
      map([&](Vector x) { return AtLeast(x, min); });
    } else {
      map([&](Vector x) { return AtMost(AtLeast(x, min), max); });
    }
  }
}

template <typename T>
void Loops::AddQuantized(const void* parameters, const void* a, const void* b, void* output,
                         int32_t count) {
  constexpr int32_t kHeadroom = HeadroomBits(sizeof(T));
  const QuantizedSum sum = *At<QuantizedSum>(parameters);
  const int32_t a_weight = sum.a_sign * (1 << (kHeadroom - 1));
  const int32_t a_offset = -sum.a_zero_point * a_weight;
  const int32_t b_offset = -sum.b_zero_point * (1 << kHeadroom);
  const int32x4_t one = vdupq_n_s32(1 << kHeadroom);
  const int32x4_t b_sign = vdupq_n_s32(sum.b_sign);
  const Finisher finish(sum.output);
  Map<T, true>(a, b, output, count, [&](int32x4_t x, int32x4_t y) {
    y = Scale(MultiplyAdd(y, one, b_offset), sum.b_multiplier.mantissa, -sum.b_multiplier.shift);
    const int32x4_t total = vmlaq_n_s32(MultiplyAdd(y, b_sign, a_offset), x, a_weight);
    const int32x4_t scaled = Scale(total, sum.multiplier.mantissa, -sum.multiplier.shift);
    return sizeof(T) == 1 ? finish(scaled) : finish.Clamp(scaled);
  });
}

void Loops::AddShifted(const void* parameters, const void* a, const void* b, void* output,
                       int32_t count) {
  const ShiftedSum sum = *At<ShiftedSum>(parameters);
  const Finisher finish({0, sum.range});
  const int32x4_t tie_rule = vdupq_n_s32(sum.shift > 0 ? -1 : 0);
  Map<int16_t, true>(a, b, output, count, [&](int32x4_t x, int32x4_t y) {
    y = vaddq_s32(y, vandq_s32(vshrq_n_s32(y, 31), tie_rule));
    return finish.Clamp(vaddq_s32(x, vrshlq_n_s32(y, -sum.shift)));
  });
}

void Loops::LookUp(const void* table, const void* input, void* output, int32_t count) {
  const uint8_t* from = At(input);
  uint8_t* to = At(output);
  ForEachVector<16, 2>(count, [&](auto lanes) {
    Store(to, vldrbq_gather_offset_u8(At(table), Load(from, lanes)), lanes);
    from += 16;
    to += 16;
  });
}

template RowLoop Loops::Add<float>;
template RowLoop Loops::Add<int8_t>;
template RowLoop Loops::Add<uint8_t>;
template RowLoop Loops::Add<int16_t>;
template RowLoop Loops::Add<int32_t>;
template RowLoop Loops::Add<int64_t>;
template RowLoop Loops::AddQuantized<int8_t>;
template RowLoop Loops::AddQuantized<uint8_t>;
template RowLoop Loops::AddQuantized<int16_t>;

}  // namespace etalon::helium

#endif  // ETALON_HELIUM_LOOPS
