// The window walk: where a sliding window lies on an NHWC image, for convolution and pooling.
#ifndef KERNELS_ENGINES_WINDOW_H_
#define KERNELS_ENGINES_WINDOW_H_

#include <cstdint>

#include "kernels/core/numbers.h"
#include "kernels/core/status.h"
#include "kernels/core/tensor.h"
#include "kernels/loops/windows.h"

namespace etalon {

// The values are those of TensorFlow Lite. With kSame, any odd cell of padding comes last.
enum class Padding : uint32_t { kSame, kValid };

struct Extent {
  int32_t height = 1;
  int32_t width = 1;
};

struct WindowOptions {
  Padding padding = Padding::kValid;
  Extent stride = {};
  Extent dilation = {};
};

// Consecutive outputs whose windows have the same taps inside the input. There may be no such taps.
struct TapRun {
  int32_t outputs;
  int32_t first_tap;
  int32_t taps;
  int32_t first_input;  // Under the first of those taps, for the first output.
};

struct WindowAxis {
  // The run that starts at `output`.
  TapRun RunFrom(int32_t output) const;

  int32_t inputs = 0;
  int32_t outputs = 0;
  int32_t taps = 0;
  int32_t stride = 0;
  int32_t dilation = 0;
  int32_t padding = 0;       // Before the first input.
  int32_t interior_end = 0;  // The first output whose window passes the end.
  // The stride and the dilation, but never so large that an offset overflows.
  int32_t output_step() const { return Min(stride, inputs); }
  int32_t tap_step() const { return Min(dilation, inputs); }
};

struct WindowPlan {
  int32_t row_bytes() const { return width.inputs * pixel_bytes; }

  // Calls visit(first input row under a tap, the run of rows, output row) for each output row.
  template <typename Visit>
  void ForEachRow(const void* input, Visit visit) const {
    for (int32_t image = 0; image < images; ++image) {
      for (int32_t y = 0; y < height.outputs; ++y) {
        const TapRun rows = height.RunFrom(y);
        visit(At(input, (image * height.inputs + rows.first_input) * row_bytes()), rows,
              image * height.outputs + y);
      }
    }
  }

  // Calls visit(windows, the run of columns, output column) for runs of up to `most_pixels` along
  // an output row. It sets the fields of `windows` that describe pixels, taps and input.
  template <typename Visit>
  void ForEachRun(const uint8_t* row, int32_t row_step, int32_t bytes_per_pixel, int32_t tap_rows,
                  int32_t most_pixels, Visit visit) const {
    Windows windows = {};
    windows.tap_rows = tap_rows;
    windows.row_step = row_step;
    windows.pixel_step = width.output_step() * bytes_per_pixel;
    windows.column_step = width.tap_step() * bytes_per_pixel;
    for (int32_t x = 0; x < width.outputs; x += windows.pixels) {
      const TapRun columns = width.RunFrom(x);
      windows.pixels = Min(columns.outputs, most_pixels);
      windows.tap_columns = columns.taps;
      windows.input = row + columns.first_input * bytes_per_pixel;
      visit(windows, columns, x);
    }
  }

  int32_t images = 0;  // 0 if the output is empty.
  int32_t pixel_bytes = 0;
  WindowAxis height;
  WindowAxis width;
};

// `input` has been checked. Sets the output's shape, and checks that tensor.
Status PlanWindow(const TensorInfo& input, Extent size, const WindowOptions& options,
                  int32_t output_channels, TensorInfo& output, WindowPlan& plan);

}  // namespace etalon

#endif  // KERNELS_ENGINES_WINDOW_H_
