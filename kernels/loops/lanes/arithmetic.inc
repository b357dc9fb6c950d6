// What the other lane loops build on.

// ScaleRoundingTwice, for a multiplier and values that ScalesInLanes.
class LaneScaler {
 public:
  explicit LaneScaler(Multiplier multiplier)
      : mantissa_(multiplier.mantissa),
        left_(Max(-multiplier.shift, 0)),
        right_(Max(multiplier.shift, 0)),
        half_(Integers(static_cast<int32_t>(1U << right_ >> 1))),
        tie_rule_(Integers(right_ > 0 ? -1 : 0)) {}

  ETALON_INLINE I32 operator()(I32 value) const {
    const I32 product = HighProduct(ShiftLeft(value, left_), mantissa_);
    return ShiftRight(product + half_ + (ShiftRight(product, 31) & tie_rule_), right_);
  }

 private:
  int32_t mantissa_;
  int32_t left_;
  int32_t right_;
  I32 half_;
  I32 tie_rule_;
};

class LaneFinisher {
 public:
  explicit LaneFinisher(OutputStage stage)
      : zero_point_(Integers(stage.zero_point)),
        min_(Integers(stage.range.min)),
        max_(Integers(stage.range.max)) {}

  ETALON_INLINE I32 operator()(I32 scaled) const {
    return AtMost(AtLeast(scaled + zero_point_, min_), max_);
  }

 private:
  I32 zero_point_;
  I32 min_;
  I32 max_;
};

// Calls use(activate).
template <typename Use>
ETALON_INLINE inline void WithActivation(Activation activation, Use use) {
  if (activation == Activation::kNone) return use([](F32 x) ETALON_INLINE { return x; });
  const Bounds<float> bounds = BoundsOf<float>(activation);
  const F32 min = Floats(bounds.min);
  const F32 max = Floats(bounds.max);
  use([=](F32 x) ETALON_INLINE { return AtMost(AtLeast(x, min), max); });
}

// e^x = power · (1 + rest), where the power is one of two, for |x| ≤ 87. A NaN stays a NaN.
struct ExponentialParts {
  ETALON_INLINE explicit ExponentialParts(F32 x) {
    const I32 n = RoundToIntegers(x * Floats(1.44269504F));
    // ln 2 in two parts, of which the first times n is exact.
    const F32 r = x - ToFloats(n) * Floats(0.693359375F) + ToFloats(n) * Floats(2.12194440e-4F);
    F32 series = Floats(1.0F / 5040);
    ETALON_UNROLL
    for (const float factorial : {720.0F, 120.0F, 24.0F, 6.0F, 2.0F, 1.0F})
      series = series * r + Floats(1 / factorial);
    rest = series * r;
    power = AsFloats(ShiftLeft(n + Integers(127), 23));
  }

  ETALON_INLINE F32 value() const { return power * rest + power; }
  ETALON_INLINE F32 less_one() const { return power * rest + (power - Floats(1)); }

  F32 power;
  F32 rest;
};

ETALON_INLINE inline F32 Within(F32 x, float limit) {
  return AtMost(AtLeast(x, Floats(-limit)), Floats(limit));
}

// Between two neighbours of a table of Segments, at `fraction` ÷ 2^bits, in units of 2^−bits.
ETALON_INLINE inline I32 Interpolate(const int32_t* segments, I32 position, int32_t bits) {
  const I32 segment = Gather(segments, ShiftRight(position, bits));
  return ShiftLeft(segment & Integers(0xFFFF), bits) +
         ShiftRight(segment, 16) * (position & Integers((1 << bits) - 1));
}
