#include "kernels/engines/filter.h"

namespace etalon {

Status CheckFilter(const TensorInfo& input, const Filter& filter, int32_t rank,
                   int32_t channel_axis, bool may_be_asymmetric) {
  constexpr Operand kWeights = Operand::Input(1);
  constexpr Operand kBias = Operand::Input(2);
  ETALON_TRY(CheckTensor(input, Operand::Input(0), kFilteredTypes));
  ETALON_TRY(CheckQuantized(input, Operand::Input(0)));
  ETALON_TRY(CheckActivation(filter.activation));
  const bool is_float = input.type == Type::kFloat32;
  const TensorInfo& weights = filter.weights;
  ETALON_TRY(CheckPerChannelTensor(weights, kWeights, {is_float ? Type::kFloat32 : Type::kInt8}));
  ETALON_TRY(CheckQuantized(weights, kWeights));
  ETALON_TRY(CheckRank(weights, kWeights, rank, rank));
  if (const auto& quantization = weights.quantization) {
    const bool per_channel = !quantization->channel_scales.empty();
    if (per_channel && quantization->channel_axis != channel_axis) {
      return {kWeights, "has its scales along axis {}, but needs them along {}",
              quantization->channel_axis, channel_axis};
    }
    if (quantization->zero_point != 0 &&
        (!may_be_asymmetric || per_channel || input.type != Type::kInt8)) {
      return {kWeights, "has zero point {}, but needs 0", quantization->zero_point};
    }
  }
  if (!filter.bias) return {};
  const Type narrow = is_float ? Type::kFloat32 : Type::kInt32;
  ETALON_TRY(CheckTensor({filter.bias->type, filter.bias->shape}, kBias,
                         {narrow, input.type == Type::kInt16 ? Type::kInt64 : narrow}));
  if (filter.bias->shape.elements() != weights.shape[channel_axis]) {
    return {kBias, "has {} values, but there are {} output channels", filter.bias->shape.elements(),
            weights.shape[channel_axis]};
  }
  return {};
}

int64_t BiasBound(const Filter& filter) {
  if (!filter.bias || filter.bias->type == Type::kFloat32) return 0;
  if (filter.bias_data == nullptr)
    return filter.bias_bytes() == 4 ? int64_t{1} << 31 : kLargestBias;
  int64_t bound = 0;
  for (int32_t i = 0; i < filter.bias->shape.elements(); ++i) {
    const int64_t bias = IntegerAt(filter.bias_data, filter.bias_bytes(), i);
    bound = Max(bound, Max(bias, -bias));
  }
  return bound;
}

Rounding RoundingOf(const TensorInfo& input, const Filter& filter) {
  const bool narrow = filter.bias ? filter.bias->type == Type::kInt32 : filter.has_32_bit_sums;
  return input.type == Type::kInt16 && !narrow ? Rounding::kOnce : Rounding::kTwice;
}

}  // namespace etalon
