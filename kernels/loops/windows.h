// What the window loops of every instruction set are asked to do.
#ifndef KERNELS_LOOPS_WINDOWS_H_
#define KERNELS_LOOPS_WINDOWS_H_

#include <cstdint>

#include "kernels/core/numbers.h"
#include "kernels/loops/unrolling.h"

namespace etalon {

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
  int32_t weight_row_step;
  int32_t weight_column_step;
  int32_t zero_point;
  const void* starts;  // May be null for floats.
  void* results;
  int32_t results_stride;  // Elements.
};

constexpr int32_t kChannelPadding = 16;

// Calls visit(input, weight) for each tap of one pixel, at `channel`.
template <typename T, typename Weight, typename Visit>
ETALON_INLINE inline void ForEachTap(const Windows& windows, int32_t pixel, int32_t channel,
                                     Visit visit) {
  const uint8_t* input = windows.input + pixel * windows.pixel_step + channel * sizeof(T);
  const uint8_t* weight = windows.weights + channel * sizeof(Weight);
  const int32_t step = windows.column_step;
  const int32_t weight_step = windows.weight_column_step;
  const auto visit_rows = [&](auto visit_row) ETALON_INLINE {
    ETALON_ROLLED
    for (int32_t rows = windows.tap_rows; rows > 0; --rows) {
      visit_row();
      input += windows.row_step;
      weight += windows.weight_row_step;
    }
  };
  const auto visit_column = [&](int32_t column) ETALON_INLINE {
    visit(At<T>(input, column * step), At<Weight>(weight, column * weight_step));
  };
  if (windows.tap_columns == 3) {
    visit_rows([&]() ETALON_INLINE { visit_column(0), visit_column(1), visit_column(2); });
  } else {
    visit_rows([&]() ETALON_INLINE {
      ETALON_ROLLED
      for (int32_t column = 0; column < windows.tap_columns; ++column) visit_column(column);
    });
  }
}

}  // namespace etalon

#endif  // KERNELS_LOOPS_WINDOWS_H_
