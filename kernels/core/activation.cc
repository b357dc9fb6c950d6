#include "kernels/core/activation.h"

#include "kernels/core/numbers.h"

namespace etalon {

Status CheckActivation(Activation activation) {
  if (activation <= Activation::kRelu6) return {};
  return {{}, "fused activation {} is not supported", static_cast<uint32_t>(activation)};
}

Range QuantizedRange(Activation activation, const TensorInfo& output) {
  const Range full = RangeOf(output.type);
  const auto quantize = [&](float real) {
    // TFLM divides in float32. The clamp is far outside every type, and keeps the cast defined.
    const double steps = Clamp(real / output.quantization->scale, -1e6F, 1e6F);
    const auto rounded = static_cast<int32_t>(steps < 0 ? steps - 0.5 : steps + 0.5);
    return Clamp(output.quantization->zero_point + rounded, full.min, full.max);
  };
  const Bounds<float> bounds = BoundsOf<float>(activation);
  return {quantize(bounds.min), quantize(bounds.max)};
}

}  // namespace etalon
