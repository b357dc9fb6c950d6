template <typename T>
void Loops::AccumulateLines(const Lines& lines, int32_t* sums) {
  const Lines local = lines;
  ForEachVector<kLanes>(local.length, [&](int32_t i, auto lanes) {
    I32 sum = hn::LoadU(kI32, sums + i);
    for (int32_t line = 0; line < local.count; ++line) {
      sum = hn::Add(sum, Load32(At<T>(local.data, line * local.stride) + i, lanes));
    }
    hn::StoreU(sum, kI32, sums + i);
  });
}

template <typename T>
void Loops::SumEachLine(const Lines& lines, int32_t* sums) {
  // Lines are often short, and a wider vector would take longer to add up.
  constexpr hn::FixedTag<int16_t, 16> kPairs;
  constexpr hn::FixedTag<int32_t, 8> kSums;
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    auto sum = hn::Zero(kSums);
    ForEachVector<16>(local.length, [&](int32_t i, auto lanes) {
      const auto wide = Widen(kPairs, Load(hn::FixedTag<T, 16>(), values + i, lanes));
      sum = hn::Add(sum, hn::WidenMulPairwiseAdd(kSums, wide, hn::Set(kPairs, 1)));
    });
    sums[line] = hn::ReduceSum(kSums, sum);
  }
}

template void Loops::AccumulateLines<int8_t>(const Lines&, int32_t*);
template void Loops::AccumulateLines<int16_t>(const Lines&, int32_t*);
template void Loops::SumEachLine<int8_t>(const Lines&, int32_t*);
template void Loops::SumEachLine<int16_t>(const Lines&, int32_t*);
