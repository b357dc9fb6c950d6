#include <algorithm>
#include <cmath>

#include "conformance/reference/fixed_functions.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

// Floats get `real`, to within `roundings`. Quantized values, less their zero point, get
// `quantized`.
void Activate(const Call& call, Value& output, int32_t activation, int roundings,
              double (*real)(double), const std::function<Wide(int64_t)>& quantized) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireUnary(call, output, {Type::kFloat32, Type::kInt8, Type::kInt16});
  output.Allocate(input.shape);
  const Writer write(output, activation);
  for (int64_t i = 0, size = input.size(); i < size; ++i) {
    if (input.is_quantized()) {
      write.Quantized(i, quantized(input.Integer(i) - input.zero_point));
      continue;
    }
    const double result = real(input.Number(i));
    if (std::isfinite(result)) AllowRoundings(output, roundings, std::abs(result));
    AllowFlushing(output, input.Number(i));
    write.Number(i, result);
  }
}

void Rectify(const Call& call, Value& output, int32_t activation) {
  Activate(
      call, output, activation, 0, [](double x) { return x; },
      [&](int64_t x) { return Scale(Ratio32(call[0].scale(), output.scale())).RoundingTwice(x); });
}

// Both of these give the result in output steps from a real 0.
Wide Sigmoid8(bool is_tanh, double scale, int64_t x) {
  const Scale to_fixed(scale * 0x1p27);
  const double reach = std::floor(std::ldexp(15, 27 - to_fixed.exponent()));
  if (std::abs(x) >= reach && std::abs(x) * scale >= 5.5) return x < 0 ? -256 : 256;
  const auto fixed = static_cast<int64_t>(to_fixed.RoundingTwice(x));
  if (fixed == 0) return is_tanh ? 0 : 128;
  if (is_tanh) {
    const int64_t magnitude =
        (TwoOverOnePlus(Exp({-std::abs(fixed), 5})) - Fixed::Of(1, 2)).With(0).raw;
    return DivideAwayFromZero(fixed < 0 ? -magnitude : magnitude, 24);
  }
  const Fixed upper = OneOverOnePlus(Exp({-std::abs(fixed), 4}));
  return DivideAwayFromZero((fixed < 0 ? Fixed::Of(1, 0) - upper : upper).raw, 23);
}

Wide Sigmoid16(bool is_tanh, double scale, int64_t x) {
  // The input becomes a multiple of 1 ÷ 12288.
  const double power = std::round(std::log2(scale));
  const bool exact =
      std::abs(std::log2(scale) - power) < 1e-3 && (power == -12 || (is_tanh && power == -11));
  double factor = 12288 * (exact ? std::exp2(power) : std::min(scale, 0x1p20));
  int shift = 0;
  for (; !exact && factor <= 16383.5 && shift <= 30; factor *= 2) ++shift;
  const int64_t position = (x * static_cast<int64_t>(factor) + (int64_t{1} << shift >> 1)) >> shift;

  const int64_t step = is_tanh ? 256 : 512;
  const int64_t index = std::abs(position) / step;
  int64_t height = SigmoidSample(index) * step +
                   (SigmoidSample(index + 1) - SigmoidSample(index)) * (std::abs(position) % step);
  if (!is_tanh && index >= 255) height = 65534 * step;
  if (is_tanh) return (position < 0 ? -1 : 1) * ((height - 32768 * step + 128) / 256);
  return position < 0 ? (65536 * step - height + 511) / 1024 : (height + 512) / 1024;
}

void Sigmoid(const Call& call, Value& output, bool is_tanh, double (*real)(double)) {
  if (output.is_quantized()) {
    const bool is_int8 = output.type == Type::kInt8;
    const float span = output.scale() * (!is_int8 ? 32768 : is_tanh ? 128 : 256);
    Require(span > 0.999F && span < 1.001F && output.zero_point == (is_int8 && !is_tanh ? -128 : 0),
            "the output has the wrong quantization");
  }
  Activate(call, output, 0, 8, real, [&](int64_t x) {
    return (output.type == Type::kInt8 ? Sigmoid8 : Sigmoid16)(is_tanh, call[0].scale(), x);
  });
}

}  // namespace

void Relu(const Call& call, Value& output) { Rectify(call, output, 1); }
void Relu6(const Call& call, Value& output) { Rectify(call, output, 3); }

void Logistic(const Call& call, Value& output) {
  Sigmoid(call, output, false, [](double x) { return 1 / (1 + std::exp(-x)); });
}
void Tanh(const Call& call, Value& output) {
  Sigmoid(call, output, true, [](double x) { return std::tanh(x); });
}

void Rsqrt(const Call& call, Value& output) {
  Activate(
      call, output, 0, 2, [](double x) { return 1 / std::sqrt(x); },
      [&](int64_t x) -> Wide {
        if (x <= 0) return INT32_MAX;
        const Scale root = InverseRoot(x);
        const Scale scale(1 / Product32(std::sqrt(call[0].scale()), output.scale()));
        return Scale(scale.mantissa(), scale.exponent() - 20)
            .RoundingTwice(Scale(root.mantissa(), root.exponent() + 20).RoundingTwice(1));
      });
}

void Quantize(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireType(input, {Type::kFloat32, Type::kInt8, Type::kUint8, Type::kInt16, Type::kInt32});
  RequireType(output, {Type::kInt8, Type::kUint8, Type::kInt16,
                       IsFloat(input.type) ? Type::kInt8 : Type::kInt32});
  Require(
      (IsFloat(input.type) || input.is_quantized()) && (output.is_real || output.is_quantized()),
      "not quantized");
  output.Allocate(input.shape);
  const Writer write(output);
  for (int64_t i = 0, size = input.size(); i < size; ++i) {
    if (output.is_real) {
      write.Number(i, input.Number(i));
    } else if (input.is_quantized()) {
      write.Quantized(i, Scale(static_cast<double>(input.scale()) / output.scale())
                             .RoundingTwice(input.Integer(i) - input.zero_point));
    } else {
      const float steps = static_cast<float>(input.Number(i)) / output.scale();
      write.Quantized(i, std::isnan(steps) ? 0 : std::llround(std::clamp(steps, -1e9F, 1e9F)));
    }
  }
}

void Dequantize(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireType(input, {Type::kInt8, Type::kUint8, Type::kInt16});
  RequireType(output, {Type::kFloat32});
  Require(input.is_quantized(), "not quantized");
  // A subnormal scale may be flushed.
  if (!std::isnormal(input.scale())) output.error = 0x1p16 * input.scale();
  output.Allocate(input.shape);
  for (int64_t i = 0, size = input.size(); i < size; ++i) {
    output.SetNumber(i, (input.Number(i) - input.zero_point) * input.scale());
  }
}

}  // namespace etalon::reference
