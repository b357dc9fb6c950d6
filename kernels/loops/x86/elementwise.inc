template <typename T>
void Loops::Add(const void* parameters, const void* a, const void* b, void* output, int32_t count) {
  const Activation activation = *At<Activation>(parameters);
  constexpr hn::ScalableTag<T> kTag;
  const auto map = [&](auto activate) {
    ForEachVector<hn::MaxLanes(kTag)>(count, [&](int32_t i, auto lanes) {
      Store(activate(hn::Add(Load(kTag, At<T>(a) + i, lanes), Load(kTag, At<T>(b) + i, lanes))),
            At<T>(output) + i, lanes);
    });
  };
  if (activation == Activation::kNone) return map([](auto sum) { return sum; });
  const Bounds<T> bounds = BoundsOf<T>(activation);
  const auto min = hn::Set(kTag, bounds.min);
  const auto max = hn::Set(kTag, bounds.max);
  map([&](auto sum) { return AtMost(AtLeast(sum, min), max); });
}

template <typename T>
HWY_NOINLINE void AddExactly(const QuantizedSum& sum, const T* a, const T* b, T* output,
                             int32_t count) {
  constexpr int32_t kHeadroom = HeadroomBits(sizeof(T));
  const I32 a_zero_point = hn::Set(kI32, sum.a_zero_point);
  const I32 b_zero_point = hn::Set(kI32, sum.b_zero_point);
  const I32 a_sign = hn::Set(kI32, sum.a_sign);
  const I32 b_sign = hn::Set(kI32, sum.b_sign);
  const Scaler scale_b(sum.b_multiplier);
  const Scaler scale(sum.multiplier);
  StoreScaled(Finisher<T>(sum.output), output, count, [&](int32_t i, auto lanes) {
    const I32 x = hn::ShiftLeft<kHeadroom - 1>(hn::Sub(Load32(a + i, lanes), a_zero_point));
    const I32 y = scale_b(hn::ShiftLeft<kHeadroom>(hn::Sub(Load32(b + i, lanes), b_zero_point)));
    const I32 total = hn::Add(hn::IfNegativeThenNegOrUndefIfZero(a_sign, x),
                              hn::IfNegativeThenNegOrUndefIfZero(b_sign, y));
    return scale(total);
  });
}

// Uses the LinearEstimate, and the exact formula for the rare vector where that is in doubt.
HWY_INLINE void AddByEstimate(const QuantizedSum& sum, const int8_t* a, const int8_t* b,
                              int8_t* output, int32_t count) {
  constexpr int32_t kBytes = hn::MaxLanes(kI8);
  const I16 high = hn::BitCast(kI16, hn::Set(kI32, LoadUnaligned<int32_t>(sum.estimate.high)));
  const I16 low = hn::BitCast(kI16, hn::Set(kI32, LoadUnaligned<int32_t>(sum.estimate.low)));
  const I32 offset = hn::Set(kI32, sum.estimate.offset);
  // Only the low half of each lane is a fraction; nothing is below the other half's 0.
  const auto doubt = hn::BitCast(kU16, hn::Set(kI32, sum.estimate.doubt + 1));
  const I8 min = hn::Set(kI8, static_cast<int8_t>(sum.output.range.min));
  const I8 max = hn::Set(kI8, static_cast<int8_t>(sum.output.range.max));
  int32_t i = 0;
  for (; i + kBytes <= count; i += kBytes) {
    auto least = doubt;
    const auto estimate = [&](I8 bytes) {
      const I16 pairs = hn::BitCast(kI16, bytes);
      const I32 fine = hn::ShiftRight<15>(hn::WidenMulPairwiseAdd(kI32, pairs, low));
      const I32 value = hn::Add(hn::Add(hn::WidenMulPairwiseAdd(kI32, pairs, high), offset), fine);
      least = hn::Min(least, hn::BitCast(kU16, value));
      return hn::ShiftRight<16>(value);
    };
    // The demotions undo the interleaving, since both work within 128-bit blocks.
    const auto estimate_half = [&](I8 pairs) {
      return hn::ReorderDemote2To(kI16, estimate(hn::InterleaveLower(kI8, hn::Zero(kI8), pairs)),
                                  estimate(hn::InterleaveUpper(kI8, hn::Zero(kI8), pairs)));
    };
    const I8 x = hn::LoadU(kI8, a + i);
    const I8 y = hn::LoadU(kI8, b + i);
    const I8 result = hn::ReorderDemote2To(kI8, estimate_half(hn::InterleaveLower(kI8, x, y)),
                                           estimate_half(hn::InterleaveUpper(kI8, x, y)));
    if (HWY_LIKELY(hn::AllTrue(kU16, hn::Eq(least, doubt)))) {
      hn::StoreU(hn::Min(hn::Max(result, min), max), kI8, output + i);
    } else {
      AddExactly(sum, a + i, b + i, output + i, kBytes);
    }
  }
  if (i < count) AddExactly(sum, a + i, b + i, output + i, count - i);
}

template <typename T>
void Loops::AddQuantized(const void* parameters, const void* a, const void* b, void* output,
                         int32_t count) {
  const QuantizedSum& sum = *At<QuantizedSum>(parameters);
  if constexpr (std::is_same_v<T, int8_t>) {
    if (sum.estimate.doubt != 0)
      return AddByEstimate(sum, At<T>(a), At<T>(b), At<T>(output), count);
  }
  AddExactly(sum, At<T>(a), At<T>(b), At<T>(output), count);
}

void Loops::AddShifted(const void* parameters, const void* a, const void* b, void* output,
                       int32_t count) {
  const ShiftedSum sum = *At<ShiftedSum>(parameters);
  const I32 half = hn::Set(kI32, 1 << sum.shift >> 1);
  const Finisher<int16_t> finish({0, sum.range});
  StoreScaled(finish, At<int16_t>(output), count, [&](int32_t i, auto lanes) {
    const I32 y = Load32(At<int16_t>(b) + i, lanes);
    const I32 magnitude = hn::ShiftRightSame(hn::Add(hn::Abs(y), half), sum.shift);
    return hn::Add(Load32(At<int16_t>(a) + i, lanes),
                   hn::IfNegativeThenElse(y, hn::Neg(magnitude), magnitude));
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
