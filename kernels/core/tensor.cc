#include "kernels/core/tensor.h"

#include "kernels/core/numbers.h"

namespace etalon {
namespace {

struct TypeFacts {
  const char* name;
  int32_t bytes;
};

// Indexed by TensorType, including the types that have no kernels, so that messages can name them.
constexpr TypeFacts kTypeFacts[] = {
    {"float32", 4}, {"float16", 2},    {"int32", 4},  {"uint8", 1},     {"int64", 8},
    {"string", 0},  {"bool", 1},       {"int16", 2},  {"complex64", 8}, {"int8", 1},
    {"float64", 8}, {"complex128", 0}, {"uint64", 8}, {"resource", 0},  {"variant", 0},
    {"uint32", 4},  {"uint16", 2},     {"int4", 0},   {"bfloat16", 2},  {"unknown", 0}};

const TypeFacts& FactsOf(Type type) {
  return kTypeFacts[Min(static_cast<size_t>(type), std::extent_v<decltype(kTypeFacts)> - 1)];
}

// On the bits, so that cores without an FPU need no float library.
bool IsPositiveAndFinite(float value) { return BitCast<uint32_t>(value) - 1 < 0x7F7FFFFF; }

Status CheckShape(const TensorInfo& tensor, Operand operand) {
  ETALON_TRY(CheckRank(tensor, operand, 0, kMaxRank));
  int64_t bytes = ElementBytes(tensor.type);
  for (int32_t axis = 0; axis < tensor.shape.rank; ++axis) {
    const int32_t size = tensor.shape[axis];
    if (size < 0) return {operand, "axis {} has negative size {}", axis, size};
    // An empty axis counts as 1, so that the strides of empty tensors cannot overflow.
    bytes *= Max(size, 1);
    if (bytes > kMaxTensorBytes) return {operand, "is over the limit of {} bytes", kMaxTensorBytes};
  }
  return {};
}

Status CheckQuantization(const TensorInfo& tensor, Operand operand) {
  const Quantization& quantization = *tensor.quantization;
  if (!kQuantizedTypes.Has(tensor.type)) {
    return {operand, "type {} cannot be quantized", TypeName(tensor.type)};
  }
  const Range range = RangeOf(tensor.type);
  if (quantization.zero_point < range.min || quantization.zero_point > range.max) {
    return {operand, "zero point {} is outside the range of {}", quantization.zero_point,
            TypeName(tensor.type)};
  }
  Span<const float> scales = quantization.channel_scales;
  const int32_t axis = quantization.channel_axis;
  if (scales.empty()) {
    scales = {&quantization.scale, 1};
  } else if (axis < 0 || axis >= tensor.shape.rank ||
             scales.size() != static_cast<size_t>(tensor.shape[axis])) {
    return {operand, "has {} scales, which is not the size of axis {}", scales.size(), axis};
  }
  for (const float scale : scales) {
    if (!IsPositiveAndFinite(scale)) return {operand, "scale is not positive and finite"};
  }
  return {};
}

}  // namespace

int32_t ElementBytes(Type type) { return FactsOf(type).bytes; }
const char* TypeName(Type type) { return FactsOf(type).name; }

bool operator==(const Shape& a, const Shape& b) {
  if (a.rank != b.rank) return false;
  for (int32_t axis = 0; axis < a.rank && axis < kMaxRank; ++axis) {
    if (a[axis] != b[axis]) return false;
  }
  return true;
}

Range RangeOf(Type type) {
  switch (type) {
    case Type::kInt8:
      return {INT8_MIN, INT8_MAX};
    case Type::kUint8:
      return {0, UINT8_MAX};
    case Type::kInt16:
      return {INT16_MIN, INT16_MAX};
    case Type::kUint16:
      return {0, UINT16_MAX};
    default:
      return {INT32_MIN, INT32_MAX};
  }
}

int64_t LargestDistance(const TensorInfo& tensor) {
  const Range range = RangeOf(tensor.type);
  const int64_t zero_point = tensor.quantization->zero_point;
  return Max(range.max - zero_point, zero_point - range.min);
}

Status CheckPerChannelTensor(const TensorInfo& tensor, Operand operand, TypeSet types) {
  if (!types.Has(tensor.type)) return {operand, "type {} is not supported", TypeName(tensor.type)};
  ETALON_TRY(CheckShape(tensor, operand));
  return tensor.quantization ? CheckQuantization(tensor, operand) : Status();
}

Status CheckTensor(const TensorInfo& tensor, Operand operand, TypeSet types) {
  ETALON_TRY(CheckPerChannelTensor(tensor, operand, types));
  if (tensor.quantization && !tensor.quantization->channel_scales.empty()) {
    return {operand, "has a scale per channel, but needs a single scale"};
  }
  return {};
}

Status CheckSameType(const TensorInfo& tensor, Operand operand, const TensorInfo& like) {
  if (tensor.type != like.type) {
    return {operand, "has type {}, but needs {}", TypeName(tensor.type), TypeName(like.type)};
  }
  return CheckTensor(tensor, operand);
}

Status CheckSameKind(const TensorInfo& tensor, Operand operand, const TensorInfo& like) {
  ETALON_TRY(CheckSameType(tensor, operand, like));
  if (tensor.quantization.has_value() == like.quantization.has_value()) return {};
  return {operand, "is {}quantized, unlike input 0", tensor.quantization ? "" : "not "};
}

Status CheckSameQuantization(const TensorInfo& tensor, Operand operand, const TensorInfo& like) {
  ETALON_TRY(CheckSameKind(tensor, operand, like));
  if (tensor.quantization && (BitCast<uint32_t>(tensor.quantization->scale) !=
                                  BitCast<uint32_t>(like.quantization->scale) ||
                              tensor.quantization->zero_point != like.quantization->zero_point)) {
    return {operand, "scale and zero point differ from those of input 0"};
  }
  return {};
}

Status CheckRank(const TensorInfo& tensor, Operand operand, int32_t least, int32_t most) {
  const int32_t rank = tensor.shape.rank;
  if (rank >= least && rank <= most) return {};
  return {operand, least == most ? "has rank {}, but needs {}" : "has rank {}, but needs {} to {}",
          rank, least, most};
}

Status CheckQuantized(const TensorInfo& tensor, Operand operand) {
  if (ElementBytes(tensor.type) > 2) {
    return tensor.quantization
               ? Status(operand, "quantized {} is not supported", TypeName(tensor.type))
               : Status();
  }
  if (!tensor.quantization) return {operand, "needs a scale and a zero point"};
  if (tensor.type == Type::kInt16 && tensor.quantization->zero_point != 0) {
    return {operand, "has zero point {}, but int16 needs 0", tensor.quantization->zero_point};
  }
  return {};
}

Status CheckFixedOutput(const TensorInfo& output, int32_t steps, int32_t zero_point) {
  const float span = output.quantization->scale * static_cast<float>(steps);
  if (span > 0.999F && span < 1.001F && output.quantization->zero_point == zero_point) return {};
  return {Operand::Output(), "needs scale 1/{} and zero point {}", steps, zero_point};
}

Status CheckWorkingMemory(int64_t bytes) {
  if (bytes <= kMaxTensorBytes) return {};
  return {{}, "its working memory is over the limit of {} bytes", kMaxTensorBytes};
}

Status ResolveAxis(int32_t rank, Operand operand, int32_t& axis) {
  if (axis < -rank || axis >= rank) return {operand, "axis {} is outside rank {}", axis, rank};
  if (axis < 0) axis += rank;
  return {};
}

Status ResolveDistinctAxes(int32_t rank, Span<const int32_t> axes, Operand operand, AxisSet& set) {
  for (int32_t axis : axes) {
    ETALON_TRY(ResolveAxis(rank, operand, axis));
    if (set.Has(axis)) return {operand, "names axis {} twice", axis};
    set.Add(axis);
  }
  return {};
}

}  // namespace etalon
