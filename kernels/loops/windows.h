// What the window loops of every instruction set are asked to do.
#ifndef KERNELS_LOOPS_WINDOWS_H_
#define KERNELS_LOOPS_WINDOWS_H_

#include <cstdint>

#include "kernels/core/numbers.h"
#include "kernels/core/span.h"
#include "kernels/loops/unrolling.h"

namespace etalon {

// Where one tap's input and weight lie, in bytes from those of the first.
struct Tap {
  int32_t input;
  int32_t weight;
};

// A run of output pixels whose windows have the same taps inside the image. Each channel is on its
// own. Steps are in bytes, and only the taps may number zero.
//   results[pixel][channel] = starts[channel] + Σ over taps of (input − zero_point) · weight
// Integer loops may read starts and write sums up to a multiple of kChannelPadding.
struct Windows {
  // The same, from `channel` on, with one-byte weights and four-byte sums.
  Windows From(int32_t channel, int32_t input_bytes) const {
    Windows rest = *this;
    rest.channels -= channel;
    rest.input += channel * input_bytes;
    rest.weights += channel;
    rest.starts = At<int32_t>(starts) + channel;
    rest.results = At<int32_t>(results) + channel;
    return rest;
  }

  int32_t channels;
  int32_t pixels;
  int32_t tap_rows;
  int32_t tap_columns;
  const uint8_t* input;
  int32_t pixel_step;
  int32_t row_step;
  int32_t column_step;
  const uint8_t* weights;
  Span<const Tap> taps;  // The same taps as a list, which is all that convolution reads.
  int32_t zero_point;
  const void* starts;  // May be null for floats.
  void* results;
  int32_t results_stride;  // Elements.
};

constexpr int32_t kChannelPadding = 16;

// Calls visit(input, weight) for each listed tap of one pixel, at `channel`.
template <typename T, typename Weight, typename Visit>
ETALON_INLINE inline void ForEachTap(const Windows& windows, int32_t pixel, int32_t channel,
                                     Visit visit) {
  const T* const input = At<T>(windows.input, pixel * windows.pixel_step) + channel;
  const Weight* const weights = At<Weight>(windows.weights) + channel;
  ETALON_ROLLED
  for (const Tap tap : windows.taps)
    visit(At<T>(input, tap.input), At<Weight>(weights, tap.weight));
}

// Calls visit(input) for each cell of one pixel's rectangle of taps, at `channel`.
template <typename T, typename Visit>
ETALON_INLINE inline void ForEachCell(const Windows& windows, int32_t pixel, int32_t channel,
                                      Visit visit) {
  const T* const first = At<T>(windows.input, pixel * windows.pixel_step) + channel;
  ETALON_ROLLED
  for (int32_t row = 0; row < windows.tap_rows; ++row) {
    ETALON_ROLLED
    for (int32_t column = 0; column < windows.tap_columns; ++column) {
      visit(At<T>(first, row * windows.row_step + column * windows.column_step));
    }
  }
}

}  // namespace etalon

#endif  // KERNELS_LOOPS_WINDOWS_H_
