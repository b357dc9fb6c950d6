#include "kernels/depthwise_conv.h"

#include <cstring>

#include "kernels/engines/strided_copy.h"
#include "kernels/loops/select.h"

namespace etalon {
namespace {

void PlanQuantized(const TensorInfo& input, const Filter& filter, const TensorInfo& output,
                   DepthwiseConvPlan& plan) {
  const int64_t largest_product = LargestDistance(input) * 128;
  const int64_t bound = filter.weights.shape.Product(1, 3) * largest_product + BiasBound(filter);
  const Rounding rounding = input.type == Type::kInt16 ? Rounding::kOnce : Rounding::kTwice;
  const bool is_wide = input.type == Type::kInt16 || bound > INT32_MAX;
  plan.zero_point = input.quantization->zero_point;
  plan.requantization = {
      ScalingOf(rounding,
                ChannelScales(input, filter.weights, output).SuitTunedLoop(rounding, bound)),
      is_wide ? 8 : 4,
      plan.element_bytes,
      0,
      {},
      {output.quantization->zero_point, QuantizedRange(filter.activation, output)}};
  plan.late_bias_bytes = is_wide ? filter.bias_bytes() : 0;
  plan.block_taps = static_cast<int32_t>(INT32_MAX / largest_product);
  const bool x86 = IsX86(plan.target);
  plan.block_channels = Min(plan.padded_channels(), x86 ? 256 : 64);
  const int32_t pixel_bytes = plan.block_channels * (is_wide ? 12 : 4);
  plan.block_pixels = Min(Max((x86 ? 8192 : 1024) / pixel_bytes, 2), plan.window.width.outputs);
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
  const int32_t most_rows = Max(plan.block_taps / Max(windows.tap_columns, 1), 1);
  for (int32_t row = 0; row < windows.tap_rows; row += most_rows) {
    for (int32_t column = 0; column < windows.tap_columns; column += plan.block_taps) {
      Windows part = windows;
      part.tap_rows = Min(most_rows, windows.tap_rows - row);
      part.tap_columns = Min(plan.block_taps, windows.tap_columns - column);
      part.input += row * windows.row_step + column * windows.column_step;
      part.weights += row * windows.weight_row_step + column * windows.weight_column_step;
      (plan.element_bytes == 1 ? Loops::template ConvolveWindows<int8_t>
                               : Loops::template ConvolveWindows<int16_t>)(part);
      for (int32_t at = 0; at < windows.pixels * stride; at += stride) {
        for (int32_t channel = 0; channel < windows.channels; ++channel)
          wide[at + channel] += narrow[at + channel];
      }
    }
  }
  return wide;
}

// `windows` lacks only its channels and results.
template <typename Loops>
void ConvolveRun(const DepthwiseConvPlan& plan, const Buffers& buffers, Windows windows,
                 int32_t first_pixel) {
  uint8_t* const output = At(buffers.output, first_pixel * plan.channels * plan.element_bytes);
  if (plan.element_bytes == 4) {
    windows.channels = windows.results_stride = plan.channels;
    windows.starts = buffers.bias;
    windows.results = output;
    Loops::ConvolveFloatWindows(windows);
    if (plan.activation != Activation::kNone)
      Loops::ClampFloats(&plan.activation, output, output, windows.pixels * plan.channels);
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
               {sums, plan.block_channels, output + channel * plan.element_bytes, plan.channels,
                multipliers.From(channel)});
    windows.input += plan.block_channels * plan.element_bytes;
    windows.weights += plan.block_channels;
  }
}

template <typename Loops>
void Convolve(const DepthwiseConvPlan& plan, const void* input, const Buffers& buffers) {
  const WindowPlan& window = plan.window;
  const int32_t bytes = plan.element_bytes;
  const int32_t tap_bytes = plan.channels * (bytes == 4 ? 4 : 1);
  const int32_t pixel_bytes = plan.channels * bytes;
  window.ForEachRow(input, [&](const uint8_t* row, const TapRun& rows, int32_t output_row) {
    int32_t row_step = window.height.tap_step() * window.row_bytes();
    if (plan.multiplier > 1) {
      uint8_t* const repeated = At(buffers.scratch, plan.sums_bytes);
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
    window.ForEachRun(
        row, row_step, pixel_bytes, rows.taps, plan.block_pixels,
        [&](Windows& windows, const TapRun& columns, int32_t x) {
          windows.weights =
              At(buffers.weights,
                 (rows.first_tap * window.width.taps + columns.first_tap) * tap_bytes);
          windows.weight_row_step = window.width.taps * tap_bytes;
          windows.weight_column_step = tap_bytes;
          windows.zero_point = plan.zero_point;
          ConvolveRun<Loops>(plan, buffers, windows, output_row * window.width.outputs + x);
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
  plan.block_pixels = plan.window.width.outputs;
  const int64_t repeated_bytes =
      plan.multiplier == 1
          ? 0
          : int64_t{Min(weights[1], input.shape[1])} * plan.window.row_bytes() * plan.multiplier;
  ETALON_TRY(CheckWorkingMemory(repeated_bytes + int64_t{9} * plan.channels));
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
