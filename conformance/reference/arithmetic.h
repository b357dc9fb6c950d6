// TFLM's quantized arithmetic, in integers wide enough never to overflow.
#ifndef CONFORMANCE_REFERENCE_ARITHMETIC_H_
#define CONFORMANCE_REFERENCE_ARITHMETIC_H_

#include <cstdint>

#include "conformance/reference/value.h"

namespace etalon::reference {

using Wide = __int128;

int64_t Lowest(Type type);
int64_t Highest(Type type);

// value ÷ 2^shift, to nearest, with ties away from zero.
Wide DivideAwayFromZero(Wide value, int shift);

// A real multiplier as mantissa × 2^(exponent − 31).
class Scale {
 public:
  // Below 2^−32 it is 0, unless it is for sums that may pass 32 bits.
  explicit Scale(double real);
  static Scale ForWideSums(double real);
  Scale(int64_t mantissa, int exponent) : mantissa_(mantissa), exponent_(exponent) {}

  int64_t mantissa() const { return mantissa_; }
  int exponent() const { return exponent_; }

  // For 32-bit accumulators: a product rounded with ties up, then a shift with ties away from zero.
  Wide RoundingTwice(Wide value) const;
  // For 64-bit accumulators: a 15-bit mantissa, and one rounding with ties up.
  Wide RoundingOnce(Wide value) const;

 private:
  int64_t mantissa_ = 0;
  int exponent_ = 0;
};

// TFLM combines some scales in float32, which we follow while the result is a normal number.
double Product32(float a, float b);
double Ratio32(float a, float b);

// Stores results into an output, through a fused activation.
class Writer {
 public:
  explicit Writer(Value& output, int32_t activation = 0);

  void Number(int64_t index, double value) const;
  // Adds the zero point, and saturates.
  void Quantized(int64_t index, Wide value) const;
  void Wrapping(int64_t index, Wide value) const;

 private:
  Value& output_;
  double low_;
  double high_;
  int64_t lowest_ = 0;
  int64_t highest_ = 0;
};

// Widens output.error for a float32 result that is `roundings` steps from terms whose magnitudes
// add up to `magnitude`.
void AllowRoundings(Value& output, int64_t roundings, double magnitude);
// Widens output.error if `value` is one that a processor may flush to zero.
void AllowFlushing(Value& output, double value);

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_ARITHMETIC_H_
