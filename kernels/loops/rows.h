// What the elementwise loops of every instruction set are asked to do.
#ifndef KERNELS_LOOPS_ROWS_H_
#define KERNELS_LOOPS_ROWS_H_

#include <cstdint>

#include "kernels/core/activation.h"
#include "kernels/core/fixed_point.h"

namespace etalon {

// output[i] = f(a[i], b[i]) for `count` > 0 elements. The output may be either input.
using RowLoop = void(const void* parameters, const void* a, const void* b, void* output,
                     int32_t count);

// output[i] = f(input[i]) for `count` > 0 elements. If their widths are equal, they may be one
// buffer.
using UnaryLoop = void(const void* parameters, const void* input, void* output, int32_t count);

// How far a quantized sum shifts its inputs left, to keep fractions through their rescaling.
constexpr int32_t HeadroomBits(int32_t element_bytes) { return element_bytes == 1 ? 20 : 15; }

// An int8 sum as a linear function, in 16.16 fixed point:
//   offset + Σ over both inputs of (256·x·high + (256·x·low >> 15))
// Its integer part is the exact result unless its fraction is at most `doubt`.
struct LinearEstimate {
  int16_t high[2] = {};
  int16_t low[2] = {};
  int32_t offset = 0;
  int32_t doubt = 0;  // Zero if there is no estimate.
};

// Input a has the larger scale, so rescaling it only halves it.
//   sum = a_sign·((a − a_zero_point) << (headroom − 1))
//       + b_sign·Scale((b − b_zero_point) << headroom, b_multiplier)
//   output = Finish(Scale(sum, multiplier))
struct QuantizedSum {
  int32_t a_zero_point = 0;
  int32_t b_zero_point = 0;
  int32_t a_sign = 1;
  int32_t b_sign = 1;
  Multiplier b_multiplier;
  Multiplier multiplier;
  OutputStage output;
  LinearEstimate estimate;
};

// output = clamp(a + RoundingShift(b, shift)), in int16.
struct ShiftedSum {
  int32_t shift = 0;
  Range range;
};

constexpr int32_t DifferenceHeadroomBits(int32_t element_bytes) {
  return element_bytes == 1 ? 7 : 0;
}

// With x and y the inputs less their zero points, output = Finish(Scale(value, multiplier)). The
// value is x·y, or else the square of
//   Scale(x << headroom, 1/2) − Scale(y << headroom, b_multiplier).
struct QuantizedProduct {
  int32_t a_zero_point = 0;
  int32_t b_zero_point = 0;
  Multiplier b_multiplier;
  Multiplier multiplier;
  OutputStage output;
};

// output = Finish(Scale(input − zero_point, multiplier))
struct Rescaling {
  int32_t zero_point = 0;
  Multiplier multiplier;
  OutputStage output;
};

// Between floats and stored values. Plans hold no floats, whose bytes do not follow from their
// values.
struct AffineMap {
  uint32_t scale_bits = 0;
  int32_t zero_point = 0;
};

// An int16 input, clamped to ±limit, times factor ÷ 2^shift is a position in SigmoidSegments.
struct Sigmoid {
  int32_t is_tanh = 0;
  int32_t limit = 0;
  int32_t factor = 0;
  int32_t shift = 0;
};

}  // namespace etalon

#endif  // KERNELS_LOOPS_ROWS_H_
