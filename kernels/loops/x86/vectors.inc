// Vocabulary shared by the x86 loops.
namespace hn = hwy::HWY_NAMESPACE;

constexpr bool kAvx512 = HWY_TARGET == HWY_AVX3_DL;

constexpr hn::ScalableTag<int8_t> kI8;
constexpr hn::ScalableTag<uint8_t> kU8;
constexpr hn::ScalableTag<int16_t> kI16;
constexpr hn::ScalableTag<uint16_t> kU16;
constexpr hn::ScalableTag<int32_t> kI32;
constexpr hn::ScalableTag<uint32_t> kU32;
constexpr hn::ScalableTag<int64_t> kI64;
constexpr hn::ScalableTag<uint64_t> kU64;
constexpr hn::ScalableTag<float> kF32;
using I8 = hn::Vec<hn::ScalableTag<int8_t>>;
using I16 = hn::Vec<hn::ScalableTag<int16_t>>;
using I32 = hn::Vec<hn::ScalableTag<int32_t>>;
using I64 = hn::Vec<hn::ScalableTag<int64_t>>;
using U64 = hn::Vec<hn::ScalableTag<uint64_t>>;
using F32 = hn::Vec<hn::ScalableTag<float>>;

// Of 32 bits.
constexpr int32_t kLanes = hn::MaxLanes(kI32);

// The lanes that an access covers: all of them, or the first few.
struct Whole {};
using Part = int32_t;

template <typename D>
HWY_INLINE hn::Vec<D> Load(D d, const hn::TFromD<D>* from, Whole) {
  return hn::LoadU(d, from);
}
template <typename D>
HWY_INLINE hn::Vec<D> Load(D d, const hn::TFromD<D>* from, Part count) {
  return hn::LoadN(d, from, count);
}
template <typename V, typename T>
HWY_INLINE void Store(V value, T* to, Whole) {
  hn::StoreU(value, hn::DFromV<V>(), to);
}
template <typename V, typename T>
HWY_INLINE void Store(V value, T* to, Part count) {
  hn::StoreN(value, hn::DFromV<V>(), to, count);
}

// Calls step(first index, lanes) for each kSize of `count` elements.
template <int32_t kSize, typename Step>
HWY_INLINE void ForEachVector(int32_t count, Step step) {
  int32_t first = 0;
  for (; first + kSize <= count; first += kSize) step(first, Whole());
  if (first < count) step(first, Part{count - first});
}

// On x86, Min and Max give their second operand for a NaN or for equal zeros.
template <typename V>
HWY_INLINE V AtLeast(V value, V min) {
  return hn::Max(min, value);
}
template <typename V>
HWY_INLINE V AtMost(V value, V max) {
  return hn::Min(max, value);
}

// To lanes that are at least as wide.
template <typename D, typename V>
HWY_INLINE hn::Vec<D> Widen(D d, V value) {
  if constexpr (std::is_same_v<V, hn::Vec<D>>) {
    return value;
  } else {
    return hn::PromoteTo(d, value);
  }
}

// Stops the compiler from starting later products early, until the accumulators spill.
HWY_INLINE void KeepOrder(I32& sum) { asm volatile("" : "+v"(sum.raw)); }

template <typename T, typename Lanes>
HWY_INLINE I32 Load32(const T* from, Lanes lanes) {
  return hn::PromoteTo(kI32, Load(hn::Rebind<T, decltype(kI32)>(), from, lanes));
}

// ScaleRoundingTwice, for a shift of at least 1. It forms
//   (value·mantissa + 2^30 + (2^(shift − 1) << 31)) >> 31
// in 64-bit lanes, takes 1 from negative results, and shifts.
class Scaler {
 public:
  Scaler(I32 mantissas, I32 shifts) : mantissas_(mantissas), shifts_(shifts) {
    const I32 low = hn::Set(kI32, INT32_MIN);
    const I32 high = hn::Shl(hn::Set(kI32, 1), hn::Sub(shifts, hn::Set(kI32, 1)));
    even_addends_ = hn::ShiftRight<1>(hn::BitCast(kU64, hn::InterleaveEven(kI32, low, high)));
    odd_addends_ = hn::ShiftRight<1>(hn::BitCast(kU64, hn::InterleaveOdd(kI32, low, high)));
  }
  explicit Scaler(Multiplier multiplier)
      : Scaler(hn::Set(kI32, multiplier.mantissa), hn::Set(kI32, multiplier.shift)) {}

  HWY_INLINE I32 operator()(I32 value) const {
    const U64 even = hn::BitCast(kU64, hn::MulEven(value, mantissas_)) + even_addends_;
    const U64 odd = hn::BitCast(kU64, hn::MulOdd(value, mantissas_)) + odd_addends_;
    const I32 high =
        hn::OddEven(hn::BitCast(kI32, odd + odd), hn::BitCast(kI32, hn::ShiftRight<31>(even)));
    return hn::Shr(hn::Add(high, hn::BroadcastSignBit(value)), shifts_);
  }

 private:
  I32 mantissas_;
  I32 shifts_;
  U64 even_addends_;
  U64 odd_addends_;
};

// OutputStage::Finish. An int16 output has a zero point of 0.
template <typename T>
class Finisher {
 public:
  explicit Finisher(OutputStage stage)
      : zero_point_(hn::Set(kI16, static_cast<int16_t>(stage.zero_point))),
        min_(hn::Set(kI16, static_cast<int16_t>(stage.range.min))),
        max_(hn::Set(kI16, static_cast<int16_t>(stage.range.max))) {}

  // Two vectors of lanes, in order.
  HWY_INLINE auto operator()(I32 first, I32 second) const {
    return Finish(hn::OrderedDemote2To(kI16, first, second));
  }
  HWY_INLINE auto operator()(I32 scaled) const {
    return Finish(hn::DemoteTo(hn::Half<decltype(kI16)>(), scaled));
  }

 private:
  template <typename V>
  HWY_INLINE auto Finish(V value) const {
    const hn::DFromV<V> d;
    if constexpr (sizeof(T) == 1)
      value = hn::SaturatedAdd(value, hn::ResizeBitCast(d, zero_point_));
    value = hn::Min(hn::Max(value, hn::ResizeBitCast(d, min_)), hn::ResizeBitCast(d, max_));
    if constexpr (sizeof(T) == 1) {
      return hn::DemoteTo(hn::Rebind<T, decltype(d)>(), value);
    } else {
      return value;
    }
  }

  I16 zero_point_;
  I16 min_;
  I16 max_;
};

// output[i] = finish(scaled(i, lanes)), two vectors at a time where it can.
template <typename T, typename Scaled>
HWY_INLINE void StoreScaled(const Finisher<T>& finish, T* output, int32_t count, Scaled scaled) {
  int32_t i = 0;
  for (; i + 2 * kLanes <= count; i += 2 * kLanes) {
    Store(finish(scaled(i, Whole()), scaled(i + kLanes, Whole())), output + i, Whole());
  }
  ForEachVector<kLanes>(count - i, [&](int32_t rest, auto lanes) {
    Store(finish(scaled(i + rest, lanes)), output + i + rest, lanes);
  });
}
