#include "conformance/reference/arithmetic.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace etalon::reference {
namespace {

Wide DivideTiesUp(Wide value, int shift) { return (2 * value + (Wide{1} << shift)) >> (shift + 1); }

// Any value but 0 saturates every output long before a shift of 36.
Wide ShiftLeft(Wide value, int shift) { return value * (Wide{1} << std::clamp(shift, 0, 36)); }

}  // namespace

int64_t Lowest(Type type) {
  return TypeSet{Type::kUint8, Type::kUint16, Type::kUint32}.Has(type) ? 0 : -Highest(type) - 1;
}

int64_t Highest(Type type) {
  const bool is_unsigned = TypeSet{Type::kUint8, Type::kUint16, Type::kUint32}.Has(type);
  return static_cast<int64_t>((Wide{1} << (8 * ElementBytes(type) - (is_unsigned ? 0 : 1))) - 1);
}

Wide DivideAwayFromZero(Wide value, int shift) {
  return value < 0 ? -DivideTiesUp(-value, shift) : DivideTiesUp(value, shift);
}

Scale::Scale(double real) : Scale(ForWideSums(real)) {
  if (exponent_ < -31) mantissa_ = exponent_ = 0;
}

Scale Scale::ForWideSums(double real) {
  int exponent = 0;
  const int64_t mantissa = std::llround(std::ldexp(std::frexp(real, &exponent), 31));
  if (exponent < -100) return {0, 0};
  return mantissa == int64_t{1} << 31 ? Scale(mantissa / 2, exponent + 1)
                                      : Scale(mantissa, exponent);
}

Wide Scale::RoundingTwice(Wide value) const {
  // So does this much, and 128 bits then hold the product.
  if (exponent_ > 0) value = std::clamp<Wide>(value, -(Wide{1} << 50), Wide{1} << 50);
  return DivideAwayFromZero(DivideTiesUp(ShiftLeft(value, exponent_) * mantissa_, 31),
                            std::max(-exponent_, 0));
}

Wide Scale::RoundingOnce(Wide value) const {
  const Wide product = value * std::min<Wide>(DivideTiesUp(mantissa_, 16), INT16_MAX);
  return DivideTiesUp(ShiftLeft(product, exponent_ - 15), std::max(15 - exponent_, 0));
}

double Product32(float a, float b) {
  return std::isnormal(a * b) ? a * b : static_cast<double>(a) * b;
}
double Ratio32(float a, float b) {
  return std::isnormal(a / b) ? a / b : static_cast<double>(a) / b;
}

Writer::Writer(Value& output, int32_t activation) : output_(output) {
  constexpr float kLimits[][2] = {{-INFINITY, INFINITY}, {0, INFINITY}, {-1, 1}, {0, 6}};
  RequireInScope(activation >= 0 && activation < 4, "unsupported activation");
  low_ = kLimits[activation][0];
  high_ = kLimits[activation][1];
  if (IsFloat(output.type)) return;
  const auto stored = [&](float real) {
    const long double value =
        output.is_quantized()
            ? output.zero_point + std::round(static_cast<long double>(real / output.scale()))
            : real;
    return static_cast<int64_t>(
        std::clamp<long double>(value, Lowest(output.type), Highest(output.type)));
  };
  lowest_ = stored(kLimits[activation][0]);
  highest_ = stored(kLimits[activation][1]);
}

void Writer::Number(int64_t index, double value) const {
  output_.SetNumber(index, std::clamp(value, low_, high_));
}

void Writer::Quantized(int64_t index, Wide value) const {
  output_.SetInteger(
      index, static_cast<int64_t>(std::clamp<Wide>(value + output_.zero_point, lowest_, highest_)));
}

void Writer::Wrapping(int64_t index, Wide value) const {
  output_.SetInteger(index, static_cast<int64_t>(value));
  output_.SetInteger(index, std::clamp(output_.Integer(index), lowest_, highest_));
}

void AllowRoundings(Value& output, int64_t roundings, double magnitude) {
  if (std::isnan(magnitude)) magnitude = INFINITY;
  output.error =
      std::max(output.error, static_cast<double>(roundings) * (magnitude * FLT_EPSILON + FLT_MIN));
}

void AllowFlushing(Value& output, double value) {
  if (value != 0 && std::abs(value) < FLT_MIN)
    output.error = std::max<double>(output.error, 4 * FLT_MIN);
}

}  // namespace etalon::reference
