#include "conformance/reference/fixed_functions.h"

#include <algorithm>
#include <cmath>

namespace etalon::reference {
namespace {

Fixed Saturated(Wide raw, int integer_bits) {
  return {static_cast<int64_t>(std::clamp<Wide>(raw, INT32_MIN, INT32_MAX)), integer_bits};
}

}  // namespace

Fixed Fixed::Of(double value, int integer_bits) {
  return Saturated(std::llround(std::ldexp(value, 31 - integer_bits)), integer_bits);
}

Fixed Fixed::With(int new_integer_bits) const {
  const int shift = new_integer_bits - integer_bits;
  return Saturated(shift >= 0 ? DivideAwayFromZero(raw, shift) : raw * (Wide{1} << -shift),
                   new_integer_bits);
}

Fixed operator+(Fixed a, Fixed b) { return Saturated(a.raw + b.raw, a.integer_bits); }
Fixed operator-(Fixed a, Fixed b) { return Saturated(a.raw - b.raw, a.integer_bits); }
Fixed operator*(Fixed a, Fixed b) {
  return Saturated((a.raw * b.raw + (1 << 30)) >> 31, a.integer_bits + b.integer_bits);
}

Fixed Exp(Fixed x) {
  if (x.raw == 0) return Fixed::Of(1, 0);
  const Fixed quarter = Fixed::Of(0.25, x.integer_bits);
  const int64_t quarters = (-x.raw - 1) / quarter.raw;
  const Fixed d =
      Fixed{x.raw + quarters * quarter.raw, x.integer_bits}.With(0) + Fixed::Of(0.125, 0);
  const Fixed square = d * d;
  const Fixed centre = Fixed::Of(std::exp(-0.125), 0);
  Fixed result =
      centre +
      centre *
          (d +
           (((square * square).Halved(2) + square * d) * Fixed::Of(1.0 / 3, 0) + square).Halved(1));
  for (int bit = 0; quarters >> bit != 0; ++bit) {
    if ((quarters >> bit & 1) != 0)
      result = result * Fixed::Of(std::exp(-std::ldexp(0.25, bit)), 0);
  }
  return result;
}

Fixed TwoOverOnePlus(Fixed x) {
  const Fixed half_sum = {(x.raw + INT32_MAX + 1) / 2, 0};
  Fixed estimate = Fixed::Of(48.0 / 17, 2) + half_sum * Fixed::Of(-32.0 / 17, 2);
  for (int step = 0; step < 3; ++step)
    estimate = estimate + (estimate * (Fixed::Of(1, 2) - half_sum * estimate)).With(2);
  return estimate;
}

Fixed OneOverOnePlus(Fixed x) { return Fixed{TwoOverOnePlus(x).raw, 1}.With(0); }

Scale InverseRoot(int64_t x) {
  if (x == 1) return {INT32_MAX, 0};
  int exponent = -11;
  for (; x < 1 << 27; x *= 4) ++exponent;
  const Fixed half = Fixed{x / 2, 3}.Halved(1);
  Fixed estimate = Fixed::Of(1, 3);
  for (int step = 0; step < 5; ++step) {
    estimate =
        (Fixed::Of(1.5, 3) * estimate - half * (estimate * estimate * estimate).With(3)).With(3);
  }
  return {(estimate * Fixed::Of(std::sqrt(0.5), 0)).raw << std::max(exponent, 0),
          std::min(exponent, 0)};
}

int64_t LookUp(const std::function<float(float)>& function, float first, float last,
               int64_t position) {
  const float unit = 65536 / (2.0F / 65535 * 32767 + 2.0F / 65535 * 32768);
  const float step = (last - first) / 512;
  const auto sample = [&](int64_t i) {
    const float at = i == 512 ? last : first + i * step;
    float value = std::round(function(at) * unit);
    if (i < 512) {
      const float chord = std::round((function(first + (i + 1) * step) * unit + value) / 2);
      value -= std::round((chord - std::round(function(at + step / 2) * unit)) / 2);
    }
    return std::min<int64_t>(value, INT16_MAX);
  };
  const int64_t start = sample(position / 128);
  return start + (((sample(position / 128 + 1) - start) * (position % 128) + 64) >> 7);
}

int64_t SigmoidSample(int64_t index) {
  if (index >= 255) return 65535;
  const auto curve = [&](double offset) { return 65536 / (1 + std::exp(-(index + offset) / 24)); };
  return std::llround(0.75 * curve(0) + 0.5 * curve(0.5) - 0.25 * curve(1));
}

}  // namespace etalon::reference
