#include "kernels/loops/instruction_set.h"

#ifdef ETALON_HELIUM_LOOPS

#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon::helium {
namespace {

// Eight channels, whose sums are split into the even and the odd ones.
template <typename T, int32_t kPixels, typename Lanes>
ETALON_INLINE inline void ConvolveTile(const Windows& windows, int32_t pixel, int32_t channel,
                                       Lanes lanes) {
  int32x4_t even[kPixels];
  int32x4_t odd[kPixels];
  LoadEvenAndOdd(At<int32_t>(windows.starts) + channel, even[0], odd[0]);
  ETALON_UNROLL
  for (int32_t p = 1; p < kPixels; ++p) even[p] = even[0], odd[p] = odd[0];
  ForEachTap<T, int8_t>(windows, pixel, channel,
                        [&](const T* input, const int8_t* weight) ETALON_INLINE {
                          const int16x8_t weights = Load16(weight, lanes);
                          ETALON_UNROLL
                          for (int32_t p = 0; p < kPixels; ++p) {
                            int16x8_t values = Load16(At<T>(input, p * windows.pixel_step), lanes);
                            int32x4_t products;
                            // As one unit, or the compiler starts the next loads early and runs out
                            // of registers.
                            asm volatile(
                                "vsub.i16 %q[values], %q[values], %[zero_point]\n"
                                "vmullb.s16 %q[products], %q[values], %q[weights]\n vadd.i32 "
                                "%q[even], %q[even], %q[products]\n"
                                "vmullt.s16 %q[products], %q[values], %q[weights]\n vadd.i32 "
                                "%q[odd], %q[odd], %q[products]"
                                : [even] "+w"(even[p]), [odd] "+w"(odd[p]), [values] "+&w"(values),
                                  [products] "=&w"(products)
                                : [weights] "w"(weights), [zero_point] "r"(windows.zero_point)
                                : "memory");
                          }
                        });
  ETALON_UNROLL
  for (int32_t p = 0; p < kPixels; ++p) {
    StoreEvenAndOdd(At<int32_t>(windows.results) + (pixel + p) * windows.results_stride + channel,
                    even[p], odd[p]);
  }
}

template <typename T, typename Lanes>
[[gnu::noinline]] void ConvolveChannels(const Windows& shared, int32_t channel, Lanes lanes) {
  const Windows windows = shared;
  ForEachTile<2, 1>(windows.pixels, [&](auto pixels, int32_t pixel) ETALON_INLINE {
    ConvolveTile<T, decltype(pixels)::value>(windows, pixel, channel, lanes);
  });
}

}  // namespace

template <typename T>
void Loops::ConvolveWindows(const Windows& windows) {
  int32_t channel = 0;
  for (; channel + 8 <= windows.channels; channel += 8)
    ConvolveChannels<T>(windows, channel, Whole());
  if (channel < windows.channels)
    ConvolveChannels<T>(windows, channel, vctp16q(windows.channels - channel));
}

template <typename T>
void Loops::MaxWindows(Windows windows, Bounds<T> bounds) {
  constexpr int32_t kLanes = 16 / sizeof(T);
  int32_t channel = 0;
  ForEachVector<kLanes, 1>(windows.channels, [&](auto lanes) ETALON_INLINE {
    for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
      auto largest = Splat(bounds.min);
      ForEachCell<T>(windows, pixel, channel, [&](const T* input) ETALON_INLINE {
        largest = AtLeast(largest, Load(input, lanes));
      });
      Store(At<T>(windows.results) + pixel * windows.results_stride + channel,
            AtMost(largest, Splat(bounds.max)), lanes);
    }
    channel += kLanes;
  });
}

template void Loops::ConvolveWindows<int8_t>(const Windows&);
template void Loops::ConvolveWindows<int16_t>(const Windows&);
template void Loops::MaxWindows(Windows, Bounds<int8_t>);
template void Loops::MaxWindows(Windows, Bounds<int16_t>);
template void Loops::MaxWindows(Windows, Bounds<float>);

}  // namespace etalon::helium

#endif  // ETALON_HELIUM_LOOPS
