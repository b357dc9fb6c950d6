#include "runtime/support.h"

#include "runtime/operator_names.h"

namespace etalon {
namespace {

struct Obstacle {
  enum Kind : uint8_t { kNone, kOperator, kFlexOperator, kType, kDynamicRange };

  Kind kind = kNone;
  Type type = Type::kFloat32;
  int32_t node = 0;
};

Obstacle FindObstacle(const ModelFile& file, OperatorList operators, int32_t node) {
  const StoredOperator stored = file.Operator(node);
  const int32_t index = FindOperator(operators, stored);
  if (index < 0) {
    const bool flex = stored.custom_name.rfind("Flex", 0) == 0;
    return {flex ? Obstacle::kFlexOperator : Obstacle::kOperator, {}, node};
  }
  const Span<const int32_t> inputs = stored.inputs;
  if (inputs.empty() || inputs[0] == kNoTensor) return {};
  const Type type = file.Tensor(inputs[0]).type;
  if (!operators[index]->types.Has(type)) return {Obstacle::kType, type, node};
  if (type != Type::kFloat32 || inputs.size() < 2 || inputs[1] == kNoTensor) return {};
  const TensorInfo weights = file.Tensor(inputs[1]);
  if (weights.type != Type::kInt8 || !weights.quantization || file.Data(inputs[1]).empty())
    return {};
  return {Obstacle::kDynamicRange, type, node};
}

bool AreAlike(const ModelFile& file, const Obstacle& a, const Obstacle& b) {
  if (a.kind != b.kind || a.type != b.type) return false;
  const StoredOperator first = file.Operator(a.node);
  const StoredOperator second = file.Operator(b.node);
  return first.code == second.code && first.custom_name == second.custom_name;
}

void Describe(const ModelFile& file, const Obstacle& obstacle, Message& message) {
  file.DescribeOperator(obstacle.node, message);
  if (obstacle.kind == Obstacle::kType) {
    message << " on " << TypeName(obstacle.type) << " ";
    file.DescribeTensor(file.Operator(obstacle.node).inputs[0], message);
  }
  if (obstacle.kind == Obstacle::kDynamicRange) message << " with dynamic-range weights";
}

}  // namespace

int32_t FindOperator(OperatorList operators, const StoredOperator& stored) {
  for (size_t index = 0; index < operators.size(); ++index) {
    const Operator& op = *operators[index];
    if (op.code == stored.code &&
        (op.code != kCustomOperatorCode || stored.custom_name == op.name)) {
      return static_cast<int32_t>(index);
    }
  }
  return -1;
}

bool CheckSupport(const ModelFile& file, OperatorList operators, Message& message) {
  constexpr size_t kMostListed = 32;
  Obstacle listed[kMostListed];
  size_t count = 0;
  bool has_flex = false;
  bool has_dynamic_range = false;
  for (int32_t node = 0; node < file.operator_count() && count < kMostListed; ++node) {
    const Obstacle obstacle = FindObstacle(file, operators, node);
    bool is_new = obstacle.kind != Obstacle::kNone;
    for (size_t i = 0; i < count && is_new; ++i) is_new = !AreAlike(file, listed[i], obstacle);
    if (!is_new) continue;
    Describe(file, obstacle, message << (count == 0 ? "not supported: " : ", "));
    listed[count++] = obstacle;
    has_flex = has_flex || obstacle.kind == Obstacle::kFlexOperator;
    has_dynamic_range = has_dynamic_range || obstacle.kind == Obstacle::kDynamicRange;
  }
  if (count == kMostListed) message << ", and perhaps more";
  if (has_dynamic_range) {
    message << ". To quantize activations too, convert with a representative dataset";
  }
  if (has_flex) {
    message << ". Flex operators need full TensorFlow; for recurrent layers, export with "
               "batch_size=1 or unroll=True";
  }
  return count == 0;
}

}  // namespace etalon
