void Loops::AccumulateFloatLines(const Lines& lines, float* sums) {
  const Lines local = lines;
  ForEachLanes(local.length, [&](int32_t i, auto lanes) ETALON_INLINE {
    F32 sum = LoadFloats(sums + i, lanes);
    for (int32_t line = 0; line < local.count; ++line) {
      sum = sum + LoadFloats(At<float>(local.data, line * local.stride) + i, lanes);
    }
    StoreFloats(sums + i, sum, lanes);
  });
}

void Loops::SumEachFloatLine(const Lines& lines, float* sums) {
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const auto* const values = At<float>(local.data, line * local.stride);
    F32 sum = Floats(0);
    ForEachLanes(local.length, [&](int32_t i, auto lanes)
                                   ETALON_INLINE { sum = sum + LoadFloats(values + i, lanes); });
    sums[line] = SumOfLanes(sum);
  }
}

void Loops::DivideFloats(float* sums, int32_t count, float divisor) {
  const F32 share = Floats(1 / divisor);
  MapFloats(sums, sums, count, [=](F32 sum) ETALON_INLINE { return sum * share; });
}

template <int32_t kPixels, typename Lanes>
[[gnu::noinline]] void ConvolveFloatTile(const Windows& windows, int32_t pixel, int32_t channel,
                                         Lanes lanes) {
  F32 sums[kPixels];
  ETALON_UNROLL
  for (F32& sum : sums)
    sum = windows.starts != nullptr ? LoadFloats(At<float>(windows.starts) + channel, lanes)
                                    : Floats(0);
  ForEachTap<float, float>(
      windows, pixel, channel, [&](const float* input, const float* weight) ETALON_INLINE {
        const F32 weights = LoadFloats(weight, lanes);
        ETALON_UNROLL
        for (int32_t p = 0; p < kPixels; ++p)
          sums[p] = sums[p] + LoadFloats(At<float>(input, p * windows.pixel_step), lanes) * weights;
      });
  ETALON_UNROLL
  for (int32_t p = 0; p < kPixels; ++p) {
    StoreFloats(At<float>(windows.results) + (pixel + p) * windows.results_stride + channel,
                sums[p], lanes);
  }
}

void Loops::ConvolveFloatWindows(const Windows& windows) {
  ForEachTile<4, 1>(windows.pixels, [&](auto pixels, int32_t pixel) ETALON_INLINE {
    ForEachLanes(windows.channels, [&](int32_t channel, auto lanes) ETALON_INLINE {
      ConvolveFloatTile<decltype(pixels)::value>(windows, pixel, channel, lanes);
    });
  });
}
