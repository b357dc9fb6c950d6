#include "runtime/operators/indices.h"

#include "kernels/core/numbers.h"

namespace etalon::operators {

Status CheckIndexInput(const Node& node, int32_t input, IndexFormat& format) {
  const Operand operand = Operand::Input(input);
  const TensorInfo list = node.input(input);
  ETALON_TRY(CheckTensor(list, operand, {Type::kInt32, Type::kInt64}));
  format = {list.shape.elements(), ElementBytes(list.type)};
  if (format.count > Indices::kCapacity) {
    return {operand, "has {} values, but at most {} make sense", format.count, Indices::kCapacity};
  }
  return {};
}

Indices::Indices(IndexFormat format, const void* data) : count_(format.count) {
  for (int32_t i = 0; i < count_; ++i) {
    values_[i] =
        format.element_bytes == 4
            ? At<int32_t>(data)[i]
            : static_cast<int32_t>(Clamp<int64_t>(At<int64_t>(data)[i], INT32_MIN, INT32_MAX));
  }
}

Status ReadConstantIndices(const Node& node, int32_t input, Indices& indices) {
  IndexFormat format;
  ETALON_TRY(CheckIndexInput(node, input, format));
  if (!node.inputs[input].is_constant) {
    return {Operand::Input(input), "must be a constant, or be computed from constants and shapes"};
  }
  indices = Indices(format, node.inputs[input].data);
  return {};
}

}  // namespace etalon::operators
