template <typename Function>
ETALON_INLINE inline void MapFloats(const void* input, void* output, int32_t count,
                                    Function function) {
  ForEachLanes(count, [=](int32_t i, auto lanes) ETALON_INLINE {
    StoreFloats(At<float>(output) + i, function(LoadFloats(At<float>(input) + i, lanes)), lanes);
  });
}

void Loops::ClampFloats(const void* parameters, const void* input, void* output, int32_t count) {
  WithActivation(*At<Activation>(parameters),
                 [=](auto activate) ETALON_INLINE { MapFloats(input, output, count, activate); });
}

void Loops::LogisticFloats(const void* /*parameters*/, const void* input, void* output,
                           int32_t count) {
  MapFloats(input, output, count, [](F32 x) ETALON_INLINE {
    return Divide(Floats(1), Floats(1) + ExponentialParts(Within(Floats(0) - x, 87)).value());
  });
}

void Loops::TanhFloats(const void* /*parameters*/, const void* input, void* output, int32_t count) {
  MapFloats(input, output, count, [](F32 x) ETALON_INLINE {
    const F32 grown = ExponentialParts(Within(x + x, 20)).less_one();
    return Divide(grown, grown + Floats(2));
  });
}

void Loops::InverseRootFloats(const void* /*parameters*/, const void* input, void* output,
                              int32_t count) {
  MapFloats(input, output, count,
            [](F32 x) ETALON_INLINE { return Divide(Floats(1), SquareRoot(x)); });
}

template <typename T>
void Loops::QuantizeFloats(const void* parameters, const void* input, void* output, int32_t count) {
  const AffineMap map = *At<AffineMap>(parameters);
  const F32 scale = Floats(BitCast<float>(map.scale_bits));
  const LaneFinisher finish(
      {map.zero_point, {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()}});
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const F32 steps = Within(Divide(LoadFloats(At<float>(input) + i, lanes), scale), 1 << 17);
    StoreIntegers(At<T>(output) + i, finish(RoundToIntegers(steps)), lanes);
  });
}

template <typename T>
void Loops::DequantizeToFloats(const void* parameters, const void* input, void* output,
                               int32_t count) {
  const AffineMap map = *At<AffineMap>(parameters);
  const F32 scale = Floats(BitCast<float>(map.scale_bits));
  const I32 zero_point = Integers(map.zero_point);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    StoreFloats(At<float>(output) + i,
                ToFloats(Load32(At<T>(input) + i, lanes) - zero_point) * scale, lanes);
  });
}

template <typename From, typename To>
void Loops::Rescale(const void* parameters, const void* input, void* output, int32_t count) {
  const Rescaling& rescaling = *At<Rescaling>(parameters);
  const I32 zero_point = Integers(rescaling.zero_point);
  const LaneScaler scale(rescaling.multiplier);
  const LaneFinisher finish(rescaling.output);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    StoreIntegers(At<To>(output) + i,
                  finish(scale(Load32(At<From>(input) + i, lanes) - zero_point)), lanes);
  });
}

void Loops::InterpolateSigmoid(const void* parameters, const void* input, void* output,
                               int32_t count) {
  const Sigmoid sigmoid = *At<Sigmoid>(parameters);
  const bool is_tanh = sigmoid.is_tanh != 0;
  // tanh(x) = 2·logistic(2x) − 1, so it steps through the table twice as fast.
  const int32_t bits = is_tanh ? 8 : 9;
  const I32 end = Integers(255 << bits);
  const I32 middle = Integers(1 << (15 + bits));
  const int32_t dropped = is_tanh ? 8 : 10;
  const I32 offset = Integers((is_tanh ? 0 : 1 << 24) + (1 << (dropped - 1)));
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const I32 x = AtMost(AtLeast(Load32(At<int16_t>(input) + i, lanes), Integers(-sigmoid.limit)),
                         Integers(sigmoid.limit));
    const I32 scaled = ShiftRight(x * Integers(sigmoid.factor) + Integers(1U << sigmoid.shift >> 1),
                                  sigmoid.shift);
    const I32 sign = ShiftRight(scaled, 31);
    const I32 position = AtMost((scaled ^ sign) - sign, end);
    // The logistic function stops one short of the table's last value.
    const I32 height = AtMost(Interpolate(SigmoidSegments(), position, bits),
                              Integers(is_tanh ? INT32_MAX : 0xFFFE << 9));
    StoreIntegers(
        At<int16_t>(output) + i,
        AtMost(ShiftRight(((height - middle) ^ sign) + offset, dropped), Integers(INT16_MAX)),
        lanes);
  });
}

template UnaryLoop Loops::QuantizeFloats<int8_t>;
template UnaryLoop Loops::QuantizeFloats<uint8_t>;
template UnaryLoop Loops::QuantizeFloats<int16_t>;
template UnaryLoop Loops::DequantizeToFloats<int8_t>;
template UnaryLoop Loops::DequantizeToFloats<uint8_t>;
template UnaryLoop Loops::DequantizeToFloats<int16_t>;
template UnaryLoop Loops::Rescale<int8_t, int16_t>;
template UnaryLoop Loops::Rescale<int16_t, int8_t>;
template UnaryLoop Loops::Rescale<int16_t, int16_t>;
