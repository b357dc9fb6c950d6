template <typename T>
void Loops::RequantizeRows(const SumBlock& sum_block, const RowScaling& row_scaling) {
  const SumBlock block = sum_block;
  const RowScaling scaling = row_scaling;
  const Scaler scale(scaling.multiplier);
  const Finisher<T> finish(block.stage);
  const I32 shift = hn::Set(kI32, scaling.pre_shift);
  for (int32_t row = 0; row < block.rows; ++row) {
    const int32_t* sums = At<int32_t>(block.sums) + row * block.sums_stride;
    const I32 term = hn::Set(kI32, scaling.row_terms != nullptr ? scaling.row_terms[row] : 0);
    StoreScaled(finish, At<T>(block.output) + row * block.output_stride, block.columns,
                [&](int32_t i, auto /*lanes*/) {
                  return scale(hn::Shl(hn::Add(hn::LoadU(kI32, sums + i), term), shift));
                });
  }
}

// For each vector of columns, calls make(mantissas, shifts) to get the function that scales the
// sums at a pointer.
template <typename Sum, typename T, typename Make>
HWY_INLINE void MapColumns(const SumBlock block, ColumnMultipliers multipliers, Make make) {
  const Finisher<T> finish(block.stage);
  const auto scaler = [&](int32_t column) {
    return make(hn::LoadU(kI32, multipliers.mantissas + column),
                Load32(multipliers.shifts + column, Whole()));
  };
  const auto for_each_row = [&](int32_t column, auto store) {
    const Sum* sums = At<Sum>(block.sums) + column;
    T* output = At<T>(block.output) + column;
    for (int32_t row = 0; row < block.rows; ++row) {
      store(sums + row * block.sums_stride, output + row * block.output_stride);
    }
  };
  int32_t column = 0;
  for (; column + 2 * kLanes <= block.columns; column += 2 * kLanes) {
    const auto first = scaler(column);
    const auto second = scaler(column + kLanes);
    for_each_row(column, [&](const Sum* sums, T* output) {
      Store(finish(first(sums), second(sums + kLanes)), output, Whole());
    });
  }
  ForEachVector<kLanes>(block.columns - column, [&](int32_t rest, auto lanes) {
    const auto scale = scaler(column + rest);
    for_each_row(column + rest,
                 [&](const Sum* sums, T* output) { Store(finish(scale(sums)), output, lanes); });
  });
}

template <typename T>
void Loops::RequantizeColumns(const SumBlock& block, ColumnMultipliers multipliers) {
  MapColumns<int32_t, T>(block, multipliers, [](I32 mantissas, I32 shifts) {
    return [scale = Scaler(mantissas, shifts)](const int32_t* sums) {
      return scale(hn::LoadU(kI32, sums));
    };
  });
}

void Loops::RequantizeHighWords(const SumBlock& block, ColumnMultipliers multipliers) {
  MapColumns<int64_t, int16_t>(block, multipliers, [](I32 mantissas, I32 shifts) {
    const I32 half = hn::Shl(hn::Set(kI32, 1), hn::Sub(shifts, hn::Set(kI32, 1)));
    return [=](const int64_t* sums) {
      I32 low;
      I32 high;
      hn::LoadInterleaved2(kI32, At<int32_t>(sums), low, high);
      const auto carried = hn::MulHigh(hn::BitCast(kU32, low), hn::BitCast(kU32, mantissas));
      return hn::Shr(hn::MulAdd(high, mantissas, hn::Add(hn::BitCast(kI32, carried), half)),
                     shifts);
    };
  });
}

template void Loops::RequantizeRows<int8_t>(const SumBlock&, const RowScaling&);
template void Loops::RequantizeRows<int16_t>(const SumBlock&, const RowScaling&);
template void Loops::RequantizeColumns<int8_t>(const SumBlock&, ColumnMultipliers);
