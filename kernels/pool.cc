#include "kernels/pool.h"

#include <cstring>

#include "kernels/engines/requantize.h"
#include "kernels/engines/strided_copy.h"
#include "kernels/loops/select.h"

namespace etalon {
namespace {

// Calls add(pixel, lines) for each row of taps of each pixel.
template <typename Add>
void ForEachTapRow(const Windows& windows, Add add) {
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    for (int32_t row = 0; row < windows.tap_rows; ++row) {
      add(pixel, Lines{windows.input + pixel * windows.pixel_step + row * windows.row_step,
                       windows.column_step, windows.tap_columns, windows.channels});
    }
  }
}

template <typename Loops>
void AverageFloats(const PoolPlan& plan, const Windows& windows) {
  auto* const output = At<float>(windows.results);
  const int32_t stride = windows.results_stride;
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel)
    std::memset(output + pixel * stride, 0, plan.channels * sizeof(float));
  ForEachTapRow(windows, [&](int32_t pixel, const Lines& lines) {
    Loops::AccumulateFloatLines(lines, output + pixel * stride);
  });
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    Loops::DivideFloats(output + pixel * stride, plan.channels,
                        static_cast<float>(windows.tap_rows * windows.tap_columns));
  }
  ActivateRows<Loops>(plan.activation, windows.pixels, plan.channels, stride, output);
}

// For windows whose sums might not fit lanes.
template <typename T>
void AverageWidely(const PoolPlan& plan, const Windows& windows) {
  const int64_t taps = windows.tap_rows * windows.tap_columns;
  for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) {
    for (int32_t channel = 0; channel < plan.channels; ++channel) {
      int64_t sum = 0;
      ForEachCell<T>(windows, pixel, channel, [&](const T* input) { sum += *input; });
      const int64_t average = (sum + (sum > 0 ? taps / 2 : -(taps / 2))) / taps;
      At<T>(windows.results)[pixel * windows.results_stride + channel] =
          static_cast<T>(Clamp<int64_t>(average, plan.range.min, plan.range.max));
    }
  }
}

template <typename Loops, typename T>
void AverageIntegers(const PoolPlan& plan, Windows windows, int32_t* sums) {
  // With these spare bits and a reciprocal that is rounded up, scaling is exact division.
  constexpr int32_t kSpareBits = 3;
  const int32_t taps = windows.tap_rows * windows.tap_columns;
  if (taps >= kLaneLimit >> (8 * sizeof(T) - 1 + kSpareBits))
    return AverageWidely<T>(plan, windows);
  const int32_t bits = 31 - __builtin_clz(2 * taps - 1);
  const Multiplier reciprocal = {static_cast<int32_t>(DivideUp(int64_t{1} << (30 + bits), taps)),
                                 bits + kSpareBits - 1};
  const Requantization how = {Scaling::kInLanes, 4,          sizeof(T),
                              kSpareBits,        reciprocal, {0, plan.range}};
  for (int32_t channel = 0; channel < plan.channels; channel += plan.block_channels) {
    windows.channels = Min(plan.block_channels, plan.channels - channel);
    constexpr int32_t kZero = 0;
    Fill(plan.target, &kZero, 4, windows.pixels * plan.block_channels, sums);
    ForEachTapRow(windows, [&](int32_t pixel, const Lines& lines) {
      Loops::template AccumulateLines<T>(lines, sums + pixel * plan.block_channels);
    });
    Requantize(
        plan.target, how, windows.pixels, windows.channels,
        {sums, plan.block_channels, At<T>(windows.results) + channel, windows.results_stride});
    windows.input += plan.block_channels * sizeof(T);
  }
}

template <typename Loops, typename T>
void PoolRun(const PoolPlan& plan, const Windows& windows, void* scratch) {
  if constexpr (std::is_floating_point_v<T>) {
    if (plan.kind == PoolOptions::kAverage) return AverageFloats<Loops>(plan, windows);
    Loops::MaxWindows(windows, BoundsOf<T>(plan.activation));
  } else {
    if (plan.kind == PoolOptions::kAverage)
      return AverageIntegers<Loops, T>(plan, windows, At<int32_t>(scratch));
    Loops::MaxWindows(windows,
                      Bounds<T>{static_cast<T>(plan.range.min), static_cast<T>(plan.range.max)});
  }
}

}  // namespace

Status PlanPool(const TensorInfo& input, const PoolOptions& options, TensorInfo& output,
                PoolPlan& plan, Target target) {
  ETALON_TRY(CheckTensor(input, Operand::Input(0), kPoolTypes));
  ETALON_TRY(CheckQuantized(input, Operand::Input(0)));
  ETALON_TRY(CheckRank(input, Operand::Input(0), 4, 4));
  ETALON_TRY(CheckActivation(options.activation));
  if (options.kind > PoolOptions::kMax)
    return {{}, "kind {} is unknown", static_cast<uint32_t>(options.kind)};
  plan = {};
  ETALON_TRY(PlanWindow(input, options.size, {options.padding, options.stride}, input.shape[3],
                        output, plan.window));
  plan.target = target;
  plan.kind = options.kind;
  plan.element_bytes = ElementBytes(input.type);
  plan.channels = input.shape[3];
  plan.activation = options.activation;
  if (!input.quantization) return {};
  const float difference = input.quantization->scale - output.quantization->scale;
  if (Max(difference, -difference) > 1e-6 ||
      input.quantization->zero_point != output.quantization->zero_point) {
    return {Operand::Output(), "scale and zero point differ from those of input 0"};
  }
  plan.range = QuantizedRange(options.activation, output);
  if (options.kind == PoolOptions::kAverage && plan.window.images != 0) {
    const int32_t capacity = IsX86(target) ? 2048 : 256;
    plan.block_channels = Min(RoundUp(plan.channels, kChannelPadding), capacity);
    plan.block_pixels = Min(capacity / plan.block_channels, plan.window.longer_side());
  }
  return {};
}

void RunPool(const PoolPlan& plan, const void* input, void* output, void* scratch) {
  const auto pool = WithLoops(plan.target, [&](auto loops) {
    using Loops = decltype(loops);
    return plan.element_bytes == 1   ? PoolRun<Loops, int8_t>
           : plan.element_bytes == 2 ? PoolRun<Loops, int16_t>
                                     : PoolRun<Loops, float>;
  });
  const WindowPlan& window = plan.window;
  const int32_t most_pixels = plan.block_pixels != 0 ? plan.block_pixels : window.longer_side();
  window.ForEachBand(
      input, window.height.outputs, [&](const uint8_t* row, const TapRun& rows, int32_t band) {
        window.ForEachRun(
            row, rows, window.row_bytes(), window.pixel_bytes, most_pixels,
            [&](Windows& windows, const TapRun& /*columns*/, int32_t pixel, int32_t pixel_step) {
              windows.channels = plan.channels;

              windows.results = At(output, (band + pixel) * window.pixel_bytes);
              windows.results_stride = pixel_step * plan.channels;
              pool(plan, windows, scratch);
            });
      });
}

}  // namespace etalon
