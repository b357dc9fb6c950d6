template <typename Combine>
ETALON_INLINE inline void CombineFloats(const void* activation, const void* a, const void* b,
                                        void* output, int32_t count, Combine combine) {
  WithActivation(*At<Activation>(activation), [=](auto activate) ETALON_INLINE {
    ForEachLanes(count, [=](int32_t i, auto lanes) ETALON_INLINE {
      StoreFloats(At<float>(output) + i,
                  activate(combine(LoadFloats(At<float>(a) + i, lanes),
                                   LoadFloats(At<float>(b) + i, lanes))),
                  lanes);
    });
  });
}

void Loops::SubtractFloats(const void* parameters, const void* a, const void* b, void* output,
                           int32_t count) {
  CombineFloats(parameters, a, b, output, count, [](F32 x, F32 y) ETALON_INLINE { return x - y; });
}

void Loops::MultiplyFloats(const void* parameters, const void* a, const void* b, void* output,
                           int32_t count) {
  CombineFloats(parameters, a, b, output, count, [](F32 x, F32 y) ETALON_INLINE { return x * y; });
}

void Loops::SquareFloatDifferences(const void* parameters, const void* a, const void* b,
                                   void* output, int32_t count) {
  CombineFloats(parameters, a, b, output, count,
                [](F32 x, F32 y) ETALON_INLINE { return (x - y) * (x - y); });
}

// `combine` gets the inputs less their zero points, which for int16 are 0.
template <typename T, typename Combine>
ETALON_INLINE inline void CombineQuantized(const QuantizedProduct& product, const T* a, const T* b,
                                           T* output, int32_t count, Combine combine) {
  const I32 a_zero_point = Integers(sizeof(T) == 1 ? product.a_zero_point : 0);
  const I32 b_zero_point = Integers(sizeof(T) == 1 ? product.b_zero_point : 0);
  const LaneScaler scale(product.multiplier);
  const LaneFinisher finish(product.output);
  ForEachLanes(count, [&](int32_t i, auto lanes) ETALON_INLINE {
    const I32 value =
        combine(Load32(a + i, lanes) - a_zero_point, Load32(b + i, lanes) - b_zero_point);
    StoreIntegers(output + i, finish(scale(value)), lanes);
  });
}

template <typename T>
void Loops::MultiplyQuantized(const void* parameters, const void* a, const void* b, void* output,
                              int32_t count) {
  CombineQuantized(*At<QuantizedProduct>(parameters), At<T>(a), At<T>(b), At<T>(output), count,
                   [](I32 x, I32 y) ETALON_INLINE { return x * y; });
}

template <typename T>
void Loops::SquareQuantizedDifferences(const void* parameters, const void* a, const void* b,
                                       void* output, int32_t count) {
  constexpr int32_t kHeadroom = DifferenceHeadroomBits(sizeof(T));
  const QuantizedProduct& product = *At<QuantizedProduct>(parameters);
  const LaneScaler scale_b(product.b_multiplier);
  CombineQuantized(
      product, At<T>(a), At<T>(b), At<T>(output), count, [&](I32 x, I32 y) ETALON_INLINE {
        const I32 difference =
            ShiftRight(ShiftLeft(x, kHeadroom) + Integers(1), 1) - scale_b(ShiftLeft(y, kHeadroom));
        return difference * difference;
      });
}

template RowLoop Loops::MultiplyQuantized<int8_t>;
template RowLoop Loops::MultiplyQuantized<int16_t>;
template RowLoop Loops::SquareQuantizedDifferences<int8_t>;
template RowLoop Loops::SquareQuantizedDifferences<int16_t>;
