// Each step multiplies one 32-bit group of a left row, broadcast, by vectors of columns.
//
// For int8, AVX2 has only 16-bit products: its staged rows are int16 less the zero point, in groups
// of two. VNNI multiplies unsigned by signed bytes: its staged rows are the values plus 128, in
// groups of four. The right operand's padding is zero, so the left's may be anything.
constexpr int32_t kInt8Group = kAvx512 ? 4 : 2;
constexpr int32_t kSumsStride = PanelColumns(Loops::kTarget);

HWY_INLINE I32 BroadcastGroup(const uint8_t* group) {
  return hn::Set(kI32, LoadUnaligned<int32_t>(group));
}

template <typename Right>
HWY_INLINE I16 LoadPairs(const Right* right) {
  return Widen(kI16, hn::LoadU(hn::Rebind<Right, decltype(kI16)>(), right));
}

HWY_INLINE I32 MultiplyPairs(I32 sum, I32 left, I16 right) {
  return hn::Add(sum, hn::WidenMulPairwiseAdd(kI32, hn::BitCast(kI16, left), right));
}

HWY_INLINE I32 LoadInt8Groups(const uint8_t* right) {
  if constexpr (kAvx512) return hn::BitCast(kI32, hn::LoadU(kU8, right));
  return hn::BitCast(kI32, LoadPairs(At<int8_t>(right)));
}

HWY_INLINE I32 MultiplyInt8Groups(I32 sum, I32 left, I32 right) {
  if constexpr (kAvx512) {
    return hn::SumOfMulQuadAccumulate(kI32, hn::BitCast(kU8, left), hn::BitCast(kI8, right), sum);
  }
  return MultiplyPairs(sum, left, hn::BitCast(kI16, right));
}

// Calls tile(rows, vectors, row, column) for tiles that fill the registers.
template <typename Tile>
HWY_INLINE void ForEachRegisterTile(int32_t rows, int32_t vectors, Tile tile) {
  ForEachTile<6, 4, 2, 1>(rows, [&](auto tile_rows, int32_t row) {
    const auto visit = [&](auto tile_vectors, int32_t vector) {
      tile(tile_rows, tile_vectors, row, vector * kLanes);
    };
    if constexpr (kAvx512 || decltype(tile_rows)::value <= 2) {
      ForEachTile<4, 2, 1>(vectors, visit);
    } else {
      ForEachTile<2, 1>(vectors, visit);
    }
  });
}

template <int32_t kRows, int32_t kVectors>
HWY_NOINLINE void MultiplyInt8Tile(const Product& product, int32_t row, int32_t column) {
  I32 sums[kRows][kVectors];
  ETALON_UNROLL
  for (int32_t v = 0; v < kVectors; ++v) {
    const I32 start = hn::LoadU(kI32, At<int32_t>(product.starts) + column + v * kLanes);
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) sums[r][v] = start;
  }
  const ptrdiff_t left_stride = product.left_stride;
  const uint8_t* left = product.left + row * left_stride;
  const uint8_t* right = product.right + column * kInt8Group;
  ETALON_ROLLED
  for (int32_t k = product.depth; k > 0; k -= kInt8Group) {
    I32 weights[kVectors];
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      weights[v] = LoadInt8Groups(right + v * kLanes * kInt8Group);
    }
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) {
      const I32 values = BroadcastGroup(left + r * left_stride);
      ETALON_UNROLL
      for (int32_t v = 0; v < kVectors; ++v) {
        sums[r][v] = MultiplyInt8Groups(sums[r][v], values, weights[v]);
        KeepOrder(sums[r][v]);
      }
    }
    left += 4;
    right += product.right_stride;
  }
  int32_t* const output = At<int32_t>(product.sums) + row * kSumsStride + column;
  ETALON_UNROLL
  for (int32_t r = 0; r < kRows; ++r) {
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      hn::StoreU(sums[r][v], kI32, output + r * kSumsStride + v * kLanes);
    }
  }
}

void Loops::StageRows(const Lines& rows, int32_t zero_point, uint8_t* staged) {
  Lines lines = rows;
  const int32_t staged_length = RoundUp(lines.length, kInt8Group);
  if (lines.stride == staged_length && lines.length == staged_length) {
    lines = {lines.data, 0, 1, lines.count * lines.length};
  }
  for (int32_t line = 0; line < lines.count; ++line) {
    const auto* values = At<int8_t>(lines.data, line * lines.stride);
    if constexpr (kAvx512) {
      int8_t* const to = At<int8_t>(staged) + line * staged_length;
      ForEachVector<hn::MaxLanes(kI8)>(lines.length, [&](int32_t i, auto lanes) {
        Store(hn::Xor(Load(kI8, values + i, lanes), hn::Set(kI8, INT8_MIN)), to + i, lanes);
      });
    } else {
      constexpr int32_t kCount = hn::MaxLanes(kI16);
      int16_t* const to = At<int16_t>(staged) + line * staged_length;
      const I16 offset = hn::Set(kI16, static_cast<int16_t>(zero_point));
      const auto stage = [&](int32_t i, auto lanes) {
        const auto bytes = Load(hn::Rebind<int8_t, decltype(kI16)>(), values + i, lanes);
        Store(hn::Sub(Widen(kI16, bytes), offset), to + i, lanes);
      };
      if (lines.length < kCount) {
        stage(0, Part{lines.length});
        continue;
      }
      for (int32_t i = 0; i < lines.length - kCount; i += kCount) stage(i, Whole());
      stage(lines.length - kCount, Whole());
    }
  }
}

void Loops::SumLanes(const Product& product, int32_t* sums) {
  const I32 ones = hn::Set(kI32, kAvx512 ? 0x01010101 : 0x00010001);
  for (int32_t column = 0; column < product.columns; column += kLanes) {
    const uint8_t* right = product.right + column * kInt8Group;
    I32 sum = hn::Zero(kI32);
    for (int32_t k = product.depth; k > 0; k -= kInt8Group, right += product.right_stride) {
      sum = hn::Add(sum, MultiplyInt8Groups(hn::Zero(kI32), ones, LoadInt8Groups(right)));
    }
    hn::StoreU(sum, kI32, sums + column);
  }
}

void Loops::MultiplyInt8(const Product& product) {
  ForEachRegisterTile(product.rows, DivideUp(product.columns, kLanes),
                      [&](auto rows, auto vectors, int32_t row, int32_t column) {
                        MultiplyInt8Tile<rows, vectors>(product, row, column);
                      });
}

// Sums stay in 32 bits for a stretch of depth. With int16 on both sides that needs the left value
// split into its high and low bytes.
template <typename Right, int32_t kRows, int32_t kVectors>
HWY_NOINLINE void MultiplyInt16Tile(const Product& product, int32_t row, int32_t column) {
  constexpr int32_t kParts = sizeof(Right);
  constexpr int32_t kStretch = 256;
  constexpr int32_t kHalf = kLanes / 2;
  const uint8_t* right = product.right + column * 2 * sizeof(Right);
  for (int32_t first = 0; first < product.depth; first += kStretch) {
    I32 parts[kRows][kVectors][kParts];
    for (I32& part : Span<I32>(&parts[0][0][0], kRows * kVectors * kParts)) part = hn::Zero(kI32);
    const auto step = [&](int32_t k, auto load_left) {
      ETALON_UNROLL
      for (int32_t r = 0; r < kRows; ++r) {
        const I32 values = load_left(product.left + (row + r) * product.left_stride + 2 * k);
        const I32 low = kParts == 1 ? values : hn::And(values, hn::Set(kI32, 0x00FF00FF));
        const I32 high = hn::BitCast(kI32, hn::ShiftRight<8>(hn::BitCast(kI16, values)));
        ETALON_UNROLL
        for (int32_t v = 0; v < kVectors; ++v) {
          const I16 weights = LoadPairs(At<Right>(right) + v * 2 * kLanes);
          parts[r][v][0] = MultiplyPairs(parts[r][v][0], low, weights);
          if constexpr (kParts == 2) parts[r][v][1] = MultiplyPairs(parts[r][v][1], high, weights);
        }
      }
      right += product.right_stride;
    };
    const int32_t end = Min(first + kStretch, product.depth);
    int32_t k = first;
    for (; k + 1 < end; k += 2) step(k, BroadcastGroup);
    if (k < end) step(k, [](const uint8_t* last) { return hn::Set(kI32, *At<uint16_t>(last)); });

    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) {
      ETALON_UNROLL
      for (int32_t v = 0; v < kVectors; ++v) {
        int64_t* const sums =
            At<int64_t>(product.sums) + (row + r) * kSumsStride + column + v * kLanes;
        const int64_t* const before =
            first == 0 ? At<int64_t>(product.starts) + column + v * kLanes : sums;
        const auto accumulate = [&](int32_t at, auto promote) {
          I64 sum = hn::Add(hn::LoadU(kI64, before + at), promote(parts[r][v][0]));
          if constexpr (kParts == 2) sum = hn::Add(sum, hn::ShiftLeft<8>(promote(parts[r][v][1])));
          hn::StoreU(sum, kI64, sums + at);
        };
        accumulate(0, [](I32 part) { return hn::PromoteLowerTo(kI64, part); });
        accumulate(kHalf, [](I32 part) { return hn::PromoteUpperTo(kI64, part); });
      }
    }
  }
}

template <typename Right>
void Loops::MultiplyInt16(const Product& product) {
  ForEachTile<4 / sizeof(Right), 1>(product.rows, [&](auto rows, int32_t row) {
    ForEachTile<2, 1>(DivideUp(product.columns, kLanes), [&](auto vectors, int32_t vector) {
      MultiplyInt16Tile<Right, decltype(rows)::value, vectors>(product, row, vector * kLanes);
    });
  });
}

template <int32_t kRows, int32_t kVectors, typename Lanes>
HWY_NOINLINE void MultiplyFloatTile(const Product& product, int32_t row, int32_t column,
                                    Lanes lanes) {
  F32 sums[kRows][kVectors];
  ETALON_UNROLL
  for (int32_t v = 0; v < kVectors; ++v) {
    const F32 start = Load(kF32, At<float>(product.starts) + column + v * kLanes, lanes);
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) sums[r][v] = start;
  }
  const ptrdiff_t left_stride = product.left_stride;
  const uint8_t* left = product.left + row * left_stride;
  const uint8_t* right = product.right + column * sizeof(float);
  ETALON_ROLLED
  for (int32_t k = product.depth; k > 0; --k) {
    F32 weights[kVectors];
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      weights[v] = Load(kF32, At<float>(right) + v * kLanes, lanes);
    }
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) {
      const F32 value = hn::Set(kF32, *At<float>(left, r * left_stride));
      ETALON_UNROLL
      for (int32_t v = 0; v < kVectors; ++v) {
        sums[r][v] = hn::MulAdd(value, weights[v], sums[r][v]);
      }
    }
    left += product.left_depth_stride;
    right += product.right_stride;
  }
  const ptrdiff_t sums_stride = product.sums_stride;
  float* const output = At<float>(product.sums) + row * sums_stride + column;
  ETALON_UNROLL
  for (int32_t r = 0; r < kRows; ++r) {
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      Store(sums[r][v], output + r * sums_stride + v * kLanes, lanes);
    }
  }
}

void Loops::MultiplyFloat(const Product& product) {
  ForEachRegisterTile(product.rows, product.columns / kLanes,
                      [&](auto rows, auto vectors, int32_t row, int32_t column) {
                        MultiplyFloatTile<rows, vectors>(product, row, column, Whole());
                      });
  const Part tail = product.columns % kLanes;
  if (tail == 0) return;
  ForEachTile<8, 4, 1>(product.rows, [&](auto rows, int32_t row) {
    MultiplyFloatTile<rows, 1>(product, row, product.columns - tail, tail);
  });
}

template void Loops::MultiplyInt16<int8_t>(const Product&);
template void Loops::MultiplyInt16<int16_t>(const Product&);
