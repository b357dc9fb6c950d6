#include <algorithm>
#include <cmath>
#include <numeric>

#include "conformance/reference/fixed_functions.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

using Row = std::vector<double>;

// Each of these turns a row's differences from its largest value into its results, quantized ones
// in output steps from a real 0. `step` is beta times the input's scale.

void RealRow(Row& row, double step) {
  for (double& value : row) value = std::exp(value * step);
  const double sum = std::accumulate(row.begin(), row.end(), 0.0);
  for (double& value : row) value /= sum;
}

void Int8Row(Row& row, double step, int output_bits) {
  const Scale to_fixed(std::min(step * 0x1p26, 0x1p31 - 1));
  const double reach = std::floor(std::ldexp(31, 26 - to_fixed.exponent()));
  int64_t sum = 0;
  for (double& value : row) {
    const Fixed term =
        -value > reach
            ? Fixed{0, 0}
            : Exp({static_cast<int64_t>(to_fixed.RoundingTwice(static_cast<int64_t>(value))), 5});
    value = term.raw;
    sum += term.With(12).raw;
  }
  // The sum is 2^power × (1 + fraction).
  const int power = std::ilogb(sum) - 19;
  const Fixed reciprocal =
      OneOverOnePlus({static_cast<int64_t>((Wide{sum} << 12 >> power) - (Wide{1} << 31)), 0});
  for (double& value : row) {
    value = static_cast<int64_t>(DivideAwayFromZero(
        (reciprocal * Fixed{static_cast<int64_t>(value), 0}).raw, power + 31 - output_bits));
  }
}

void Int16Row(Row& row, double step) {
  const Scale to_position(step / (10.0 / 65535));
  int64_t sum = 0;
  for (double& value : row) {
    const auto position = static_cast<int64_t>(
        std::max<Wide>(to_position.RoundingTwice(static_cast<int64_t>(value)) + 65535, 0));
    value = LookUp([](float x) { return static_cast<float>(std::exp(double{x})); },
                   10.0F / 65535 * -65535, 0, position);
    sum += static_cast<int64_t>(value);
  }
  const int power = std::ilogb(sum);
  const auto fraction = static_cast<int64_t>(DivideAwayFromZero(Wide{sum} << 16, power)) - 65536;
  const int64_t reciprocal = LookUp([](float x) { return 1 / (1 + x); }, 0, 1.0F / 65535 * 65535,
                                    std::min<int64_t>(fraction, 65535));
  for (double& value : row)
    value =
        static_cast<int64_t>(DivideAwayFromZero(static_cast<int64_t>(value) * reciprocal, power));
}

}  // namespace

void Softmax(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireType(input, {Type::kFloat32, Type::kInt8, Type::kInt16});
  RequireQuantizedIfNarrow(input);
  RequireType(output, {input.type, input.type == Type::kInt8 ? Type::kInt16 : input.type});
  Require(output.is_quantized() == input.is_quantized() && input.rank() >= 1, "unsuitable tensors");
  const float beta = call.options.Float(0);
  Require(std::isfinite(beta) && !std::signbit(beta), "invalid beta");
  const int bits = input.type == Type::kInt16 ? 15 : 8 * ElementBytes(output.type);
  if (output.is_quantized()) {
    const float span = std::ldexp(output.scale(), bits);
    Require(span > 0.999F && span < 1.001F &&
                output.zero_point == (input.type == Type::kInt8 ? Lowest(output.type) : 0),
            "the output has the wrong quantization");
  }
  output.Allocate(input.shape);
  const Writer write(output);
  const int64_t length = input.shape.back();
  const std::vector<double> values = input.Numbers();
  const double step = static_cast<double>(beta) * (input.is_quantized() ? input.scale() : 1);
  for (auto first = values.begin(); first != values.end(); first += length) {
    Row row(first, first + length);
    const double largest = *std::max_element(row.begin(), row.end());
    for (double& value : row) value -= largest;
    input.type == Type::kInt8    ? Int8Row(row, step, bits)
    : input.type == Type::kInt16 ? Int16Row(row, step)
                                 : RealRow(row, step);
    for (int64_t i = 0; i < length; ++i) {
      const int64_t at = first - values.begin() + i;
      if (output.is_quantized()) {
        write.Quantized(at, static_cast<int64_t>(row[i]));
      } else {
        // Rounding the exponent's argument, which is up to 87, costs as many roundings.
        AllowRoundings(output, length + 96, row[i]);
        write.Number(at, row[i]);
      }
    }
  }
}

}  // namespace etalon::reference
