#include "kernels/engines/window.h"

namespace etalon {
namespace {

Status PlanAxis(const char* name, int32_t inputs, int32_t taps, int32_t stride, int32_t dilation,
                Padding padding, WindowAxis& axis) {
  if (taps < 1) return {{}, "the window's {} is {}, which is not positive", name, taps};
  if (stride < 1) return {{}, "the {} stride {} is not positive", name, stride};
  if (dilation < 1) return {{}, "the {} dilation {} is not positive", name, dilation};
  constexpr int32_t kMaxSpan = 1 << 24;
  const int64_t wide_span = int64_t{taps - 1} * dilation + 1;
  if (wide_span > kMaxSpan) return {{}, "the window's {} is over the limit of {}", name, kMaxSpan};
  const auto span = static_cast<int32_t>(wide_span);
  if (padding == Padding::kValid && span > inputs) {
    return {Operand::Input(0), "its {} {} is less than the window's {}", name, inputs, span};
  }
  const int32_t last_start = padding == Padding::kValid ? inputs - span : inputs - 1;
  const int32_t outputs = inputs == 0 ? 0 : last_start / stride + 1;
  const int32_t before = outputs == 0 ? 0 : Max((outputs - 1) * stride + span - inputs, 0) / 2;
  const int32_t room = inputs + before - span;
  axis = {inputs,
          outputs,
          taps,
          stride,
          Min(dilation, kMaxSpan),
          before,
          room < 0 ? 0 : room / stride + 1};
  return {};
}

}  // namespace

TapRun WindowAxis::RunFrom(int32_t output) const {
  const int32_t start = output * stride - padding;
  if (start >= 0 && output < interior_end)
    return {Min(interior_end, outputs) - output, 0, taps, start};
  const int32_t first = start < 0 ? DivideUp(-start, dilation) : 0;
  const int32_t end = Min(taps, DivideUp(inputs - start, dilation));
  return end > first ? TapRun{1, first, end - first, start + first * dilation} : TapRun{1, 0, 0, 0};
}

Status PlanWindow(const TensorInfo& input, Extent size, const WindowOptions& options,
                  int32_t output_channels, TensorInfo& output, WindowPlan& plan) {
  if (options.padding > Padding::kValid)
    return {{}, "padding {} is unknown", static_cast<uint32_t>(options.padding)};
  const Shape& shape = input.shape;
  ETALON_TRY(PlanAxis("height", shape[1], size.height, options.stride.height,
                      options.dilation.height, options.padding, plan.height));
  ETALON_TRY(PlanAxis("width", shape[2], size.width, options.stride.width, options.dilation.width,
                      options.padding, plan.width));
  output.shape = {shape[0], plan.height.outputs, plan.width.outputs, output_channels};
  ETALON_TRY(CheckSameKind(output, Operand::Output(), input));
  plan.images = output.shape.elements() == 0 ? 0 : shape[0];
  plan.pixel_bytes = input.stride(2);
  return {};
}

}  // namespace etalon
