#include "kernels/depthwise_conv.h"

#include <cstring>
#include <utility>

#include "kernels/engines/strided_copy.h"
#include "kernels/loops/select.h"

namespace etalon {
namespace {

void PlanQuantized(const TensorInfo& input, const Filter& filter, const TensorInfo& output,
                   DepthwiseConvPlan& plan) {
  const int64_t largest_product = LargestDistance(input) * 128;
  const int64_t products = filter.weights.shape.Product(1, 3) * largest_product;
  const int64_t bound = products + BiasBound(filter);
  const void* const bias = filter.bias ? filter.bias_data : nullptr;
  const Rounding rounding = input.type == Type::kInt16 ? Rounding::kOnce : Rounding::kTwice;
  const bool is_wide = input.type == Type::kInt16 || bound > INT32_MAX;
  plan.zero_point = input.quantization->zero_point;
  plan.requantization = {
      ScalingOf(rounding,
                ChannelScales(input, filter.weights, output)
                    .SuitTunedLoop(rounding, plan.channels, bias != nullptr ? products : bound,
                                   bias, filter.bias_bytes())),
      is_wide ? 8 : 4,
      plan.element_bytes,
      0,
      {},
      {output.quantization->zero_point, QuantizedRange(filter.activation, output)}};
  plan.late_bias_bytes = is_wide ? filter.bias_bytes() : 0;
  plan.block_taps = static_cast<int32_t>(INT32_MAX / largest_product);
  const bool x86 = IsX86(plan.target);
  plan.block_channels = Min(plan.padded_channels(), x86 ? 256 : 32);
  const int32_t pixel_bytes = plan.block_channels * (is_wide ? 12 : 4);
  plan.block_pixels = Min(Max((x86 ? 16384 : 1536) / pixel_bytes, 2), plan.window.longer_side());
  plan.sums_bytes = plan.block_pixels * pixel_bytes;
}

struct Buffers {
  const void* weights;
  const void* bias;
  void* output;
  const void* constants;
  void* scratch;
};

// Sums in 32 bits as many taps at a time as is safe, and adds those up in 64.
template <typename Loops>
const int64_t* SumWidely(const DepthwiseConvPlan& plan, const Windows& windows, const void* bias) {
  const int32_t stride = windows.results_stride;
  const auto* const narrow = At<int32_t>(windows.results);
  auto* const wide = At<int64_t>(windows.results, plan.block_pixels * stride * 4);
  for (int32_t channel = 0; channel < windows.channels; ++channel) {
    const int64_t start = IntegerAt(bias, plan.late_bias_bytes, channel);
    for (int32_t pixel = 0; pixel < windows.pixels; ++pixel) wide[pixel * stride + channel] = start;
  }
  for (size_t first = 0; first < windows.taps.size(); first += plan.block_taps) {
    Windows part = windows;
    part.taps = {&windows.taps[first], Min<size_t>(plan.block_taps, windows.taps.size() - first)};
    if (plan.element_bytes == 1) {
      Loops::template ConvolveWindows<int8_t>(part);
    } else {
      Loops::template ConvolveWindows<int16_t>(part);
    }
    for (int32_t at = 0; at < windows.pixels * stride; at += stride) {
      for (int32_t channel = 0; channel < windows.channels; ++channel)
        wide[at + channel] += narrow[at + channel];
    }
  }
  return wide;
}

// `windows` lacks only its channels and results.
template <typename Loops>
void ConvolveRun(const DepthwiseConvPlan& plan, const Buffers& buffers, Windows windows,
                 int32_t first_pixel, int32_t pixel_step) {
  const int32_t output_stride = pixel_step * plan.channels;
  uint8_t* const output = At(buffers.output, first_pixel * plan.channels * plan.element_bytes);
  if (plan.element_bytes == 4) {
    windows.channels = plan.channels;
    windows.results_stride = output_stride;
    windows.starts = buffers.bias;
    windows.results = output;
    Loops::ConvolveFloatWindows(windows);
    ActivateRows<Loops>(plan.activation, windows.pixels, plan.channels, output_stride,
                        At<float>(output));
    return;
  }
  const auto* const starts = At<int32_t>(buffers.constants);
  const int32_t padded = plan.padded_channels();
  const ColumnMultipliers multipliers = {starts + padded, At<int8_t>(starts + 2 * padded)};
  windows.results = buffers.scratch;
  windows.results_stride = plan.block_channels;
  for (int32_t channel = 0; channel < plan.channels; channel += plan.block_channels) {
    windows.channels = Min(plan.block_channels, plan.channels - channel);
    windows.starts = starts + channel;
    const void* sums = windows.results;
    if (plan.requantization.sum_bytes == 4) {
      Loops::template ConvolveWindows<int8_t>(windows);
    } else {
      sums = SumWidely<Loops>(plan, windows, At(buffers.bias, channel * plan.late_bias_bytes));
    }
    Requantize(Loops::kTarget, plan.requantization, windows.pixels, windows.channels,
               {sums, plan.block_channels, output + channel * plan.element_bytes, output_stride,
                multipliers.From(channel)});
    windows.input += plan.block_channels * plan.element_bytes;
    windows.weights += plan.block_channels;
  }
}

Span<const Tap> ListTaps(const Windows& windows, int32_t weights_width, int32_t tap_bytes,
                         Tap* list) {
  size_t count = 0;
  for (int32_t row = 0; row < windows.tap_rows; ++row) {
    for (int32_t column = 0; column < windows.tap_columns; ++column) {
      list[count++] = {row * windows.row_step + column * windows.column_step,
                       (row * weights_width + column) * tap_bytes};
    }
  }
  return {list, count};
}

template <typename Loops>
void Convolve(const DepthwiseConvPlan& plan, const void* input, const Buffers& buffers) {
  const WindowPlan& window = plan.window;
  const int32_t bytes = plan.element_bytes;
  const int32_t tap_bytes = plan.channels * (bytes == 4 ? 4 : 1);
  const int32_t pixel_bytes = plan.channels * bytes;
  window.ForEachBand(
      input, plan.multiplier > 1 ? 1 : window.height.outputs,
      [&](const uint8_t* row, const TapRun& rows, int32_t band) {
        int32_t row_step = window.height.tap_step() * window.row_bytes();
        if (plan.multiplier > 1) {
          uint8_t* const repeated = At(buffers.scratch, plan.sums_bytes + plan.tap_list_bytes);
          const int32_t repeated_step = window.row_bytes() * plan.multiplier;
          for (int32_t tap = 0; tap < rows.taps; ++tap) {
            CopyPlane(plan.target,
                      {window.row_bytes() / bytes, plan.multiplier, bytes, bytes, 0,
                       plan.multiplier * bytes, bytes},
                      row + tap * row_step, repeated + tap * repeated_step);
          }
          row = repeated;
          row_step = repeated_step;
        }
        int32_t listed_columns = -1;
        window.ForEachRun(
            row, rows, row_step, pixel_bytes, plan.block_pixels,
            [&](Windows& windows, const TapRun& columns, int32_t pixel, int32_t pixel_step) {
              windows.weights =
                  At(buffers.weights,
                     (rows.first_tap * window.width.taps + columns.first_tap) * tap_bytes);
              if (std::exchange(listed_columns, columns.taps) != columns.taps) {
                windows.taps = ListTaps(windows, window.width.taps, tap_bytes,
                                        At<Tap>(buffers.scratch, plan.sums_bytes));
              }
              windows.zero_point = plan.zero_point;
              ConvolveRun<Loops>(plan, buffers, windows, band + pixel, pixel_step);
            });
      });
}

}  // namespace

Status PlanDepthwiseConv(const TensorInfo& input, const Filter& filter,
                         const WindowOptions& options, TensorInfo& output, DepthwiseConvPlan& plan,
                         Target target) {
  ETALON_TRY(CheckFilter(input, filter, 4, 3, false));
  ETALON_TRY(CheckRank(input, Operand::Input(0), 4, 4));
  const Shape& weights = filter.weights.shape;
  if (weights[0] != 1) return {Operand::Input(1), "axis 0 has size {}, but needs 1", weights[0]};
  if (input.shape[3] == 0 || weights[3] % input.shape[3] != 0) {
    return {Operand::Input(1), "has {} channels, which is not a multiple of the input's {}",
            weights[3], input.shape[3]};
  }
  plan = {};
  ETALON_TRY(PlanWindow(input, {weights[1], weights[2]}, options, weights[3], output, plan.window));
  ETALON_TRY(CheckQuantized(output, Operand::Output()));
  if (plan.window.images == 0) return {};
  plan.target = target;
  plan.element_bytes = ElementBytes(input.type);
  plan.channels = weights[3];
  plan.multiplier = weights[3] / input.shape[3];
  plan.activation = filter.activation;
  plan.block_pixels = plan.window.longer_side();
  const int64_t repeated_bytes =
      plan.multiplier == 1
          ? 0
          : int64_t{Min(weights[1], input.shape[1])} * plan.window.row_bytes() * plan.multiplier;
  const int64_t tap_list_bytes = int64_t{sizeof(Tap)} * weights.Product(1, 3);
  ETALON_TRY(CheckWorkingMemory(repeated_bytes + tap_list_bytes + int64_t{9} * plan.channels));
  plan.tap_list_bytes = static_cast<int32_t>(tap_list_bytes);
  plan.repeated_rows_bytes = static_cast<int32_t>(RoundUp(repeated_bytes, 8));
  if (input.quantization) PlanQuantized(input, filter, output, plan);
  return {};
}

void PackDepthwiseConv(const DepthwiseConvPlan& plan, const TensorInfo& input, const Filter& filter,
                       const TensorInfo& output, void* constants) {
  if (plan.constant_bytes() == 0) return;
  const int32_t padded = plan.padded_channels();
  std::memset(constants, 0, padded * 4);
  if (filter.bias && plan.late_bias_bytes == 0)
    std::memcpy(constants, filter.bias_data, plan.channels * 4);
  ChannelScales(input, filter.weights, output)
      .Write(plan.requantization.scaling, plan.channels, padded, At<int32_t>(constants) + padded,
             At<int8_t>(constants, 8 * padded));
}

void RunDepthwiseConv(const DepthwiseConvPlan& plan, const void* input, const void* weights,
                      const void* bias, void* output, const void* constants, void* scratch) {
  WithLoops(plan.target, [&](auto loops) {
    Convolve<decltype(loops)>(plan, input, {weights, bias, output, constants, scratch});
  });
}

}  // namespace etalon
