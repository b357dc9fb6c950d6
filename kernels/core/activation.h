// Activations that are fused into the operator before them.
#ifndef KERNELS_CORE_ACTIVATION_H_
#define KERNELS_CORE_ACTIVATION_H_

#include <cstdint>
#include <limits>

#include "kernels/core/status.h"
#include "kernels/core/tensor.h"

namespace etalon {

// The values are those of TensorFlow Lite's ActivationFunctionType.
enum class Activation : uint32_t { kNone, kRelu, kReluN1To1, kRelu6 };

Status CheckActivation(Activation activation);

template <typename T>
struct Bounds {
  T min;
  T max;
};

// What an activation lets through, for a type that is not quantized.
template <typename T>
constexpr Bounds<T> BoundsOf(Activation activation) {
  using Limits = std::numeric_limits<T>;
  constexpr T kHighest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  constexpr T kLowest = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  switch (activation) {
    case Activation::kRelu:
      return {0, kHighest};
    case Activation::kReluN1To1:
      return {static_cast<T>(Limits::is_signed ? -1 : 0), 1};
    case Activation::kRelu6:
      return {0, 6};
    default:
      return {kLowest, kHighest};
  }
}

// The stored values that an activation lets into a quantized `output`.
Range QuantizedRange(Activation activation, const TensorInfo& output);

}  // namespace etalon

#endif  // KERNELS_CORE_ACTIVATION_H_
