#include "kernels/loops/dsp/instructions.h"
#include "kernels/loops/dsp/loops.h"

namespace etalon {
namespace {

using dsp::Word;
using dsp::WordPair;

// Channels 0 and 2, then 1 and 3, less the zero point.
template <typename T>
ETALON_INLINE inline WordPair LoadChannels(const T* input, Word offset) {
  const auto first = LoadUnaligned<Word>(input);
  if constexpr (sizeof(T) == 1) return dsp::WidenAndAdd({offset, offset}, first);
  const auto second = LoadUnaligned<Word>(input + 2);
  return {dsp::LowLanes(first, second), dsp::HighLanes(first, second)};
}

}  // namespace

template <typename T>
void DspLoops::ConvolveWindows(const Windows& shared) {
  const Windows windows = shared;
  const Word offset = dsp::BothLanes(-windows.zero_point);
  const int32_t whole = windows.channels & ~3;
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    for (int32_t channel = 0; channel < whole; channel += 4) {
      const int32_t* const starts = At<int32_t>(windows.starts) + channel;
      int32_t sums[] = {starts[0], starts[1], starts[2], starts[3]};
      ForEachTap<T, int8_t>(
          windows, pixel, channel, [&](const T* input, const int8_t* weight) ETALON_INLINE {
            dsp::FinishStores();  // Keeps each tap's loads with its products.
            const WordPair weights = dsp::Widen(LoadUnaligned<Word>(weight));
            const WordPair values = LoadChannels(input, offset);
            dsp::MultiplyEachLane(sums[0], sums[2], values.first, weights.first);
            dsp::MultiplyEachLane(sums[1], sums[3], values.second, weights.second);
          });
      int32_t* const results =
          At<int32_t>(windows.results) + pixel * windows.results_stride + channel;
      ETALON_UNROLL
      for (int32_t c = 0; c < 4; ++c) results[c] = sums[c];
    }
  }
  if (whole < windows.channels) PortableLoops::ConvolveWindows<T>(windows.From(whole, sizeof(T)));
}

template <typename T>
void DspLoops::MaxWindows(const Windows& shared, Bounds<T> bounds) {
  constexpr int32_t kLanes = 4 / sizeof(T);
  if constexpr (kLanes > 1) {
    const Windows windows = shared;
    constexpr Word kLaneMask = (1U << 8 * sizeof(T)) - 1;
    const Word min = (bounds.min & kLaneMask) * (~Word{0} / kLaneMask);
    const Word max = (bounds.max & kLaneMask) * (~Word{0} / kLaneMask);
    for (int32_t pixel = 0; pixel < windows.pixels && windows.channels >= kLanes; ++pixel) {
      for (int32_t next = 0; next < windows.channels; next += kLanes) {
        const int32_t channel = Min(next, windows.channels - kLanes);
        Word largest = min;
        ForEachTap<T, T>(windows, pixel, channel,
                         [&](const T* input, const T* /*weight*/) ETALON_INLINE {
                           const auto values = LoadUnaligned<Word>(input);
                           largest = dsp::SelectWhereAtLeast<T>(values, largest, values, largest);
                         });
        StoreUnaligned(At<T>(windows.results) + pixel * windows.results_stride + channel,
                       dsp::SelectWhereAtLeast<T>(largest, max, max, largest));
      }
    }
    if (windows.channels >= kLanes) return;
  }
  PortableLoops::MaxWindows(shared, bounds);
}

template void DspLoops::ConvolveWindows<int8_t>(const Windows&);
template void DspLoops::ConvolveWindows<int16_t>(const Windows&);
template void DspLoops::MaxWindows(const Windows&, Bounds<int8_t>);
template void DspLoops::MaxWindows(const Windows&, Bounds<int16_t>);
template void DspLoops::MaxWindows(const Windows&, Bounds<float>);

}  // namespace etalon
