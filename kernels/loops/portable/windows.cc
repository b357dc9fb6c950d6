#include "kernels/loops/portable/loops.h"

namespace etalon {

template <typename T>
void PortableLoops::ConvolveWindows(const Windows& windows) {
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    int32_t* const results = At<int32_t>(windows.results) + pixel * windows.results_stride;
    ForEachTile<2, 1>(windows.channels, [&](auto size, int32_t channel) ETALON_INLINE {
      constexpr int32_t kChannels = decltype(size)::value;
      int32_t sums[kChannels] = {};
      ForEachTap<T, int8_t>(windows, pixel, channel,
                            [&](const T* input, const int8_t* weight) ETALON_INLINE {
                              for (int32_t c = 0; c < kChannels; ++c)
                                sums[c] += (input[c] - windows.zero_point) * weight[c];
                            });
      for (int32_t c = 0; c < kChannels; ++c)
        results[channel + c] = sums[c] + At<int32_t>(windows.starts)[channel + c];
    });
  }
}

template <typename T>
void PortableLoops::MaxWindows(Windows windows, Bounds<T> bounds) {
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    for (int32_t channel = 0; channel < windows.channels; ++channel) {
      T largest = bounds.min;
      ForEachCell<T>(windows, pixel, channel,
                     [&](const T* input) ETALON_INLINE { largest = Max(largest, *input); });
      At<T>(windows.results)[pixel * windows.results_stride + channel] = Min(largest, bounds.max);
    }
  }
}

template void PortableLoops::ConvolveWindows<int8_t>(const Windows&);
template void PortableLoops::ConvolveWindows<int16_t>(const Windows&);
template void PortableLoops::MaxWindows(Windows, Bounds<int8_t>);
template void PortableLoops::MaxWindows(Windows, Bounds<int16_t>);
template void PortableLoops::MaxWindows(Windows, Bounds<float>);

}  // namespace etalon
