#include "adapters/tflm/conversion.h"

#include <utility>

#include "kernels/core/numbers.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace etalon::tflm {
namespace {

constexpr std::pair<TfLiteType, Type> kTypes[] = {
    {kTfLiteInt8, Type::kInt8},          {kTfLiteInt16, Type::kInt16},
    {kTfLiteInt32, Type::kInt32},        {kTfLiteFloat32, Type::kFloat32},
    {kTfLiteInt64, Type::kInt64},        {kTfLiteUInt8, Type::kUint8},
    {kTfLiteBool, Type::kBool},          {kTfLiteUInt32, Type::kUint32},
    {kTfLiteUInt16, Type::kUint16},      {kTfLiteUInt64, Type::kUint64},
    {kTfLiteFloat16, Type::kFloat16},    {kTfLiteFloat64, Type::kFloat64},
    {kTfLiteComplex64, Type::kComplex64}};

constexpr auto kNoType = static_cast<Type>(255);

Type TypeOf(TfLiteType type) {
  for (const auto& [theirs, ours] : kTypes) {
    if (theirs == type) return ours;
  }
  return kNoType;
}

int32_t Number(TfLiteType type) { return static_cast<int32_t>(TypeOf(type)); }

// TFLM's first value is "unknown".
int32_t Number(TfLitePadding padding) { return static_cast<int32_t>(padding) - 1; }

Status ConvertQuantization(const TfLiteTensor& tensor, Operand operand, TensorInfo& info) {
  const auto* const affine = tensor.quantization.type == kTfLiteAffineQuantization
                                 ? At<TfLiteAffineQuantization>(tensor.quantization.params)
                                 : nullptr;
  if (affine == nullptr || affine->scale == nullptr || affine->scale->size == 0) {
    if (tensor.params.scale != 0)
      info.quantization = {tensor.params.scale, tensor.params.zero_point};
    return {};
  }
  const Span<const float> scales(affine->scale->data, affine->scale->size);
  if (scales.size() == 1) {
    info.quantization = {scales[0], tensor.params.zero_point};
    return {};
  }
  for (int i = 0; affine->zero_point != nullptr && i < affine->zero_point->size; ++i) {
    if (affine->zero_point->data[i] != 0) return {operand, "has a zero point for each channel"};
  }
  info.quantization = {scales[0], 0, scales, affine->quantized_dimension};
  return {};
}

}  // namespace

Status Convert(const TfLiteTensor& tensor, Operand operand, NodeInput& converted) {
  TensorInfo& info = converted.info;
  info.type = TypeOf(tensor.type);
  if (info.type == kNoType) return {operand, "TfLiteType {} is not supported", int{tensor.type}};
  // On Arm, int32_t is not int.
  info.shape.rank = tensor.dims->size;
  for (int axis = 0; axis < Min<int>(tensor.dims->size, kMaxRank); ++axis) {
    info.shape.dims[axis] = tensor.dims->data[axis];
  }
  converted.is_present = true;
  // TFLM does not count an empty list as a constant.
  converted.is_constant = tensor.allocation_type == kTfLiteMmapRo || tensor.bytes == 0;
  converted.data = converted.is_constant ? tensor.data.data : nullptr;
  if (reinterpret_cast<uintptr_t>(converted.data) % Min(ElementBytes(info.type), int32_t{4}) != 0) {
    return {operand, "its data is misaligned; the model needs alignas(16)"};
  }
  return kQuantizedTypes.Has(info.type) ? ConvertQuantization(tensor, operand, info) : Status();
}

// The cases are BuiltinOptions.
OptionsTable::OptionsTable(int32_t options_type, const void* parsed) {
  switch (parsed != nullptr ? options_type : 0) {
    case 1: {
      const auto& p = *At<TfLiteConvParams>(parsed);
      Set({Number(p.padding), p.stride_width, p.stride_height, p.activation,
           p.dilation_width_factor, p.dilation_height_factor, Number(p.quantized_bias_type)});
      break;
    }
    case 2: {
      const auto& p = *At<TfLiteDepthwiseConvParams>(parsed);
      Set({Number(p.padding), p.stride_width, p.stride_height, p.depth_multiplier, p.activation,
           p.dilation_width_factor, p.dilation_height_factor});
      break;
    }
    case 5: {
      const auto& p = *At<TfLitePoolParams>(parsed);
      Set({Number(p.padding), p.stride_width, p.stride_height, p.filter_width, p.filter_height,
           p.activation});
      break;
    }
    case 8: {
      const auto& p = *At<TfLiteFullyConnectedParams>(parsed);
      Set({p.activation, p.weights_format, p.keep_num_dims, 0, Number(p.quantized_bias_type)});
      break;
    }
    case 9:
      Set({BitCast<int32_t>(At<TfLiteSoftmaxParams>(parsed)->beta)});
      break;
    case 10: {
      const auto& p = *At<TfLiteConcatenationParams>(parsed);
      Set({p.axis, p.activation});
      break;
    }
    case 11:
      Set({At<TfLiteAddParams>(parsed)->activation});
      break;
    case 21:
      Set({At<TfLiteMulParams>(parsed)->activation});
      break;
    case 27:
      Set({At<TfLiteReducerParams>(parsed)->keep_dims});
      break;
    case 28:
      Set({At<TfLiteSubParams>(parsed)->activation});
      break;
    case 32: {
      const auto& p = *At<TfLiteStridedSliceParams>(parsed);
      Set({p.begin_mask, p.end_mask, p.ellipsis_mask, p.new_axis_mask, p.shrink_axis_mask,
           p.offset});
      break;
    }
    case 59: {
      const auto& p = *At<TfLitePackParams>(parsed);
      Set({p.values_count, p.axis});
      break;
    }
    case 101: {
      const auto& p = *At<TfLiteBatchMatMulParams>(parsed);
      Set({p.adj_x, p.adj_y});
      break;
    }
    default:
      break;
  }
}

void OptionsTable::Set(std::initializer_list<int32_t> fields) {
  int number = 0;
  for (const int32_t value : fields) {
    slots_[2 + number] = sizeof(distance_) + number * sizeof(value);
    fields_[number++] = value;
  }
}

Options OptionsTable::view() const { return {{At(this), sizeof(*this)}, &distance_, {}}; }

}  // namespace etalon::tflm
