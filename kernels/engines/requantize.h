// The epilogue of every engine that accumulates: integer sums to quantized outputs.
#ifndef KERNELS_ENGINES_REQUANTIZE_H_
#define KERNELS_ENGINES_REQUANTIZE_H_

#include <cstdint>

#include "kernels/core/activation.h"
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

// The scales that give each output channel of a weighted sum its multiplier.
class ChannelScales {
 public:
  ChannelScales() = default;
  // The tensors must outlive this. Without quantization, there are no scales.
  ChannelScales(const TensorInfo& input, const TensorInfo& weights, const TensorInfo& output);

  bool is_per_channel() const { return scales_.size() > 1; }
  // The same, counting channels from `first`.
  ChannelScales From(int32_t first) const;

  Multiplier operator[](int32_t channel) const {
    return ToFineMultiplier(double{input_} * scales_[is_per_channel() ? first_ + channel : 0] /
                            output_);
  }
  // For sums of magnitude up to `bound`, plus each channel's bias unless `bias` is null.
  bool SuitTunedLoop(Rounding rounding, int32_t channels, int64_t bound, const void* bias,
                     int32_t bias_bytes) const;
  // Writes `padded` rewritten multipliers, repeating the last of `count`.
  void Write(Scaling scaling, int32_t count, int32_t padded, int32_t* mantissas,
             int8_t* shifts) const;

 private:
  float input_ = 1;
  float output_ = 1;
  Span<const float> scales_;
  int32_t first_ = 0;
};

// A bias saturates here, so that it cannot overflow with a sum added.
constexpr int64_t kLargestBias = int64_t{1} << 62;

// Element `index` of an array of signed integers that are `bytes` wide, within ±kLargestBias.
inline int64_t IntegerAt(const void* data, int32_t bytes, int32_t index) {
  switch (bytes) {
    case 0:
      return 0;
    case 1:
      return At<int8_t>(data)[index];
    case 2:
      return At<int16_t>(data)[index];
    case 4:
      return At<int32_t>(data)[index];
    default:
      return Clamp(At<int64_t>(data)[index], -kLargestBias, kLargestBias);
  }
}

struct Requantization {
  Scaling scaling = Scaling::kInLanes;
  int32_t sum_bytes = 4;     // int32 or int64
  int32_t output_bytes = 1;  // int8 or int16
  int32_t pre_shift = 0;     // Only without column multipliers.
  Multiplier multiplier;
  OutputStage stage;
};

// Sums are `sums_stride` elements a row, and outputs `output_stride`. Either `column_multipliers`
// or `row_terms` may be given, or neither; kHighWord needs the former, and int32 sums to int16
// cannot have it.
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

// The epilogue of float sums, in place. Rows are `stride` elements apart.
template <typename Loops>
void ActivateRows(const Activation& activation, int32_t rows, int32_t columns, int32_t stride,
                  float* sums) {
  if (activation == Activation::kNone) return;
  if (stride == columns) return Loops::ClampFloats(&activation, sums, sums, rows * columns);
  for (int32_t row = 0; row < rows; ++row)
    Loops::ClampFloats(&activation, sums + row * stride, sums + row * stride, columns);
}

// Requantize in scalar code, for any scaling and widths.
void RequantizeWide(const Requantization& how, int32_t rows, int32_t columns,
                    const RequantizeBuffers& buffers);

}  // namespace etalon

#endif  // KERNELS_ENGINES_REQUANTIZE_H_
