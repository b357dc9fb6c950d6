// The epilogue of every engine that accumulates: integer sums to quantized outputs.
#ifndef KERNELS_ENGINES_REQUANTIZE_H_
#define KERNELS_ENGINES_REQUANTIZE_H_

#include <cstdint>

#include "kernels/core/fixed_point.h"
#include "kernels/core/target.h"
#include "kernels/loops/blocks.h"

namespace etalon {

enum class Rounding : uint32_t { kTwice, kOnce };

// How a plan applies its multipliers. The first two have tuned loops.
enum class Scaling : uint32_t { kInLanes, kHighWord, kWideRoundingTwice, kWideRoundingOnce };

// Whether the rule's tuned loop is exact for sums of magnitude up to `bound`.
bool SuitsTunedLoop(Rounding rounding, Multiplier multiplier, int64_t bound);

constexpr Scaling ScalingOf(Rounding rounding, bool tuned) {
  if (rounding == Rounding::kTwice) return tuned ? Scaling::kInLanes : Scaling::kWideRoundingTwice;
  return tuned ? Scaling::kHighWord : Scaling::kWideRoundingOnce;
}

// The multiplier in the form that `scaling` takes.
Multiplier Rewrite(Scaling scaling, Multiplier multiplier);

// One sum, by a rewritten multiplier.
int64_t Scale(Scaling scaling, int64_t sum, Multiplier multiplier);

struct Requantization {
  Scaling scaling = Scaling::kInLanes;
  int32_t sum_bytes = 4;     // int32 or int64
  int32_t output_bytes = 1;  // int8 or int16
  int32_t pre_shift = 0;     // Only without column multipliers.
  Multiplier multiplier;
  OutputStage stage;
};

// Sums are `sums_stride` elements a row, and outputs `output_stride`. Either `column_multipliers`
// or `row_terms` may be given, or neither; kHighWord needs the former.
struct RequantizeBuffers {
  const void* sums;
  int32_t sums_stride;
  void* output;
  int32_t output_stride;
  ColumnMultipliers column_multipliers = {};
  const int32_t* row_terms = nullptr;
};

void Requantize(Target target, const Requantization& how, int32_t rows, int32_t columns,
                const RequantizeBuffers& buffers);

// The same in scalar code, for any scaling and widths.
void RequantizeWide(const Requantization& how, int32_t rows, int32_t columns,
                    const RequantizeBuffers& buffers);

}  // namespace etalon

#endif  // KERNELS_ENGINES_REQUANTIZE_H_
