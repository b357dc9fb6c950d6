// The fixed-point approximations that define TFLM's quantized activations.
#ifndef CONFORMANCE_REFERENCE_FIXED_FUNCTIONS_H_
#define CONFORMANCE_REFERENCE_FIXED_FUNCTIONS_H_

#include <cstdint>
#include <functional>

#include "conformance/reference/arithmetic.h"

namespace etalon::reference {

// A 32-bit number with `integer_bits` before its point. Its operations saturate.
struct Fixed {
  static Fixed Of(double value, int integer_bits);

  // The same value with another point.
  Fixed With(int new_integer_bits) const;
  // The value ÷ 2^power, with the same point.
  Fixed Halved(int power) const { return Fixed{raw, integer_bits - power}.With(integer_bits); }

  int64_t raw;
  int integer_bits;
};

Fixed operator+(Fixed a, Fixed b);
Fixed operator-(Fixed a, Fixed b);
Fixed operator*(Fixed a, Fixed b);

// For x ≤ 0.
Fixed Exp(Fixed x);
// 2 ÷ (1 + x), for x in [0, 1).
Fixed TwoOverOnePlus(Fixed x);
Fixed OneOverOnePlus(Fixed x);
// 1 ÷ √x as a multiplier, for x ≥ 1.
Scale InverseRoot(int64_t x);

// The int16 that a 513-point table of `function`, from `first` to `last`, gives `position` ÷ 65536
// of the way along. Its unit is 2^−15.
int64_t LookUp(const std::function<float(float)>& function, float first, float last,
               int64_t position);

// 2^16 × logistic(index ÷ 24), as TFLM's table of 256 has it.
int64_t SigmoidSample(int64_t index);

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_FIXED_FUNCTIONS_H_
