template <typename T>
ETALON_INLINE inline I32 LargestInteger(const T* values, int32_t count) {
  I32 largest = Integers(INT16_MIN);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    largest = AtLeast(largest, KeepLanes(Load32(values + i, lanes), lanes, largest));
  });
  return Integers(MaxOfLanes(largest));
}

// The sum of term(i, lanes), each at most 2^19.
template <typename Term>
ETALON_INLINE inline int64_t SumOfTerms(int32_t count, Term term) {
  constexpr int32_t kStretch = 2048;
  int64_t total = 0;
  for (int32_t first = 0; first < count; first += kStretch) {
    I32 sum = Integers(0);
    ForEachLanes(Min(count - first, kStretch), [&](int32_t i, auto lanes) ETALON_INLINE {
      sum = sum + KeepLanes(term(first + i, lanes), lanes, Integers(0));
    });
    total += SumOfLanes(sum);
  }
  return total;
}

// For values that are not negative, and any shift of at least 1.
ETALON_INLINE inline I32 ShiftRounding(I32 value, int32_t shift) {
  const I32 halves = ShiftRight(value, Min(shift - 1, 31));
  return halves - ShiftRight(halves, 1);
}

void Loops::SoftmaxFloats(const void* parameters, const void* input, void* output, int32_t count) {
  const F32 beta = Floats(LoadUnaligned<float>(parameters));
  F32 largest = Floats(-std::numeric_limits<float>::infinity());
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    largest = AtLeast(largest, KeepLanes(LoadFloats(At<float>(input) + i, lanes), lanes, largest));
  });
  largest = Floats(MaxOfLanes(largest));
  F32 sum = Floats(0);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const F32 term =
        ExponentialParts(Within((LoadFloats(At<float>(input) + i, lanes) - largest) * beta, 87))
            .value();
    StoreFloats(At<float>(output) + i, term, lanes);
    sum = sum + KeepLanes(term, lanes, Floats(0));
  });
  DivideFloats(At<float>(output), count, SumOfLanes(sum));
}

template <typename To>
void Loops::SoftmaxInt8(const void* parameters, const void* input, void* output, int32_t count) {
  const I32 largest = LargestInteger(At<int8_t>(input), count);
  const auto exponential = [&](int32_t i, auto lanes) ETALON_INLINE {
    return Gather(At<int32_t>(parameters),
                  KeepLanes(largest - Load32(At<int8_t>(input) + i, lanes), lanes, Integers(0)));
  };
  // In Q12.19.
  const int64_t sum = SumOfTerms(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    return ShiftRounding(exponential(i, lanes), 12);
  });
  const int32_t zeros = __builtin_clzll(sum);
  const int32_t reciprocal =
      OneOverOnePlus(static_cast<int32_t>(static_cast<uint64_t>(sum) << zeros >> 32 & INT32_MAX));
  const int32_t shift = 75 - zeros - 8 * static_cast<int32_t>(sizeof(To));
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const I32 share = ShiftRounding(HighProduct(exponential(i, lanes), reciprocal), shift);
    StoreIntegers(At<To>(output) + i,
                  AtMost(share + Integers(std::numeric_limits<To>::min()),
                         Integers(std::numeric_limits<To>::max())),
                  lanes);
  });
}

void Loops::SoftmaxInt16(const void* parameters, const void* input, void* output, int32_t count) {
  Multiplier multiplier = *At<Multiplier>(parameters);
  // Either limit is reached only where the exponential's table has long since ended.
  multiplier.shift = Max(multiplier.shift, -20);
  const I32 least = Integers(-(kLaneLimit >> Max(-multiplier.shift, 1)));
  const LaneScaler scale(multiplier);
  const I32 largest = LargestInteger(At<int16_t>(input), count);
  const int64_t sum = SumOfTerms(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const I32 difference =
        KeepLanes(Load32(At<int16_t>(input) + i, lanes) - largest, lanes, Integers(0));
    const I32 position = AtLeast(scale(AtLeast(difference, least)) + Integers(0xFFFF), Integers(0));
    const I32 term = ShiftRight(Interpolate(ExponentialSegments(), position, 7) + Integers(64), 7);
    StoreIntegers(At<int16_t>(output) + i, term, lanes);
    return term;
  });
  // The sum is 2^shift × (1 + fraction ÷ 2^16).
  const int32_t shift = 63 - __builtin_clzll(sum);
  const auto fraction = static_cast<int32_t>(((sum << 17 >> shift) + 1) / 2 - (1 << 16));
  const I32 reciprocal = ShiftRight(
      Interpolate(ReciprocalSegments(), Integers(Min(fraction, 0xFFFF)), 7) + Integers(64), 7);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const I32 share = ShiftRounding(Load32(At<int16_t>(output) + i, lanes) * reciprocal, shift);
    StoreIntegers(At<int16_t>(output) + i, AtMost(share, Integers(INT16_MAX)), lanes);
  });
}

template UnaryLoop Loops::SoftmaxInt8<int8_t>;
template UnaryLoop Loops::SoftmaxInt8<int16_t>;
