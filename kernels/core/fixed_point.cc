#include "kernels/core/fixed_point.h"

namespace etalon {

Multiplier ToMultiplier(double real) { return Flushed(ToFineMultiplier(real), 31); }

Multiplier ToFineMultiplier(double real) {
  constexpr int kFractionBits = 52;
  constexpr uint64_t kLeadingOne = uint64_t{1} << kFractionBits;
  constexpr int kDroppedBits = kFractionBits + 1 - 31;
  const auto bits = BitCast<uint64_t>(real);
  int32_t shift = 1022 - static_cast<int32_t>(bits >> kFractionBits);
  const uint64_t significand = (bits & (kLeadingOne - 1)) | kLeadingOne;
  uint64_t mantissa = (significand + (1U << (kDroppedBits - 1))) >> kDroppedBits;
  if (mantissa > INT32_MAX) {
    mantissa /= 2;
    --shift;
  }
  // From here up, every value but 0 saturates every output.
  constexpr int32_t kLeastShift = -62;
  return Flushed({static_cast<int32_t>(mantissa), Max(shift, kLeastShift)}, 63);
}

namespace {

// The float32 result while it has its full precision.
double NormalOr(double rounded, double exact) {
  return rounded >= 0x1p-126 && rounded < 0x1p128 ? rounded : exact;
}

}  // namespace

double Float32Ratio(float a, float b) { return NormalOr(a / b, double{a} / b); }

double Float32Product(float a, float b) { return NormalOr(a * b, double{a} * b); }

int64_t ScaleRoundingTwice(int64_t value, Multiplier multiplier) {
  if (multiplier.shift < 0) {
    const int32_t left = Min(-multiplier.shift, 36);
    const int64_t limit = int64_t{1} << (61 - left);
    value = Clamp(value, -limit, limit) * (int64_t{1} << left);
  }
  // In two halves, since value × mantissa may need 93 bits.
  const int64_t low_product = (value & INT32_MAX) * multiplier.mantissa;
  const int64_t product = (value >> 31) * multiplier.mantissa + ((low_product + (1 << 30)) >> 31);
  return RoundingShift(product, Max(multiplier.shift, 0));
}

int64_t ScaleRoundingOnce(int64_t value, Multiplier multiplier) {
  const int32_t mantissa = ShortMantissa(multiplier);
  const int32_t shift = 15 + multiplier.shift;
  if (shift > 16) {
    // In two parts, since value × mantissa may need 78 bits.
    const int64_t high = (value >> 16) * mantissa + ((value & 0xFFFF) * mantissa >> 16);
    return (high + (int64_t{1} << (shift - 17))) >> (shift - 16);
  }
  const int64_t product = Clamp<int64_t>(value, -kLaneLimit, kLaneLimit) * mantissa;
  if (shift < 0) return Clamp<int64_t>(product, -kLaneLimit, kLaneLimit) * 2;
  return (product + (int64_t{1} << shift >> 1)) >> shift;
}

}  // namespace etalon
