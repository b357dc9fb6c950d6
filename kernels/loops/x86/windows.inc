// Each 32-bit lane holds two channels. Masking the weights makes a pairwise product pick one.
template <typename T, int32_t kChannels, int32_t kPixels, typename Lanes>
HWY_NOINLINE void ConvolveTile(const Windows& windows, int32_t pixel, int32_t channel,
                               Lanes lanes) {
  constexpr hn::FixedTag<int16_t, kChannels> kWide;
  constexpr hn::FixedTag<int32_t, kChannels / 2> kSums;
  const auto zero_point = hn::Set(kWide, static_cast<int16_t>(windows.zero_point));
  const auto even_mask = hn::BitCast(kWide, hn::Set(kSums, 0xFFFF));
  const ptrdiff_t pixel_step = windows.pixel_step;
  hn::Vec<decltype(kSums)> even[kPixels];
  hn::Vec<decltype(kSums)> odd[kPixels];
  hn::LoadInterleaved2(kSums, At<int32_t>(windows.starts) + channel, even[0], odd[0]);
  ETALON_UNROLL
  for (int32_t p = 1; p < kPixels; ++p) even[p] = even[0], odd[p] = odd[0];
  ForEachTap<T, int8_t>(
      windows, pixel, channel, [&](const T* input, const int8_t* weight) ETALON_INLINE {
        const auto weights = Widen(kWide, Load(hn::FixedTag<int8_t, kChannels>(), weight, lanes));
        ETALON_UNROLL
        for (int32_t p = 0; p < kPixels; ++p) {
          const auto values = Widen(kWide, Load(hn::FixedTag<T, kChannels>(),
                                                At<T>(input, p * pixel_step), lanes)) -
                              zero_point;
          even[p] += hn::WidenMulPairwiseAdd(kSums, values, hn::And(even_mask, weights));
          odd[p] += hn::WidenMulPairwiseAdd(kSums, values, hn::AndNot(even_mask, weights));
        }
      });
  ETALON_UNROLL
  for (int32_t p = 0; p < kPixels; ++p) {
    hn::StoreInterleaved2(
        even[p], odd[p], kSums,
        At<int32_t>(windows.results) + (pixel + p) * windows.results_stride + channel);
  }
}

template <typename T>
void Loops::ConvolveWindows(const Windows& windows) {
  ForEachTile<4, 1>(windows.pixels, [&](auto pixels, int32_t pixel) {
    constexpr int32_t kPixels = decltype(pixels)::value;
    ForEachTile<2 * kLanes, 16, 8>(windows.channels, [&](auto channels, int32_t channel) {
      ConvolveTile<T, channels, kPixels>(windows, pixel, channel, Whole());
    });
    if (const Part tail = windows.channels % 8; tail != 0) {
      ConvolveTile<T, 8, kPixels>(windows, pixel, windows.channels - tail, tail);
    }
  });
}

template <typename T>
void Loops::MaxWindows(Windows windows, Bounds<T> bounds) {
  const auto pool = [&](auto size, int32_t channel, auto lanes) {
    constexpr hn::FixedTag<T, decltype(size)::value> kTag;
    for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
      auto largest = hn::Set(kTag, bounds.min);
      ForEachCell<T>(windows, pixel, channel, [&](const T* input) ETALON_INLINE {
        largest = AtLeast(largest, Load(kTag, input, lanes));
      });
      Store(AtMost(largest, hn::Set(kTag, bounds.max)),
            At<T>(windows.results) + pixel * windows.results_stride + channel, lanes);
    }
  };
  constexpr int32_t kLeast = 8 / sizeof(T);
  ForEachTile<4 * kLanes / sizeof(T), 2 * kLeast, kLeast>(
      windows.channels, [&](auto size, int32_t channel) { pool(size, channel, Whole()); });
  if (const Part tail = windows.channels % kLeast; tail != 0)
    pool(Constant<kLeast>(), windows.channels - tail, tail);
}

template void Loops::ConvolveWindows<int8_t>(const Windows&);
template void Loops::ConvolveWindows<int16_t>(const Windows&);
template void Loops::MaxWindows(Windows, Bounds<int8_t>);
template void Loops::MaxWindows(Windows, Bounds<int16_t>);
template void Loops::MaxWindows(Windows, Bounds<float>);
