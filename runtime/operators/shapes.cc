// Operators that only read or change shapes, and so have no kernels.
#include <cstring>

#include "kernels/core/numbers.h"
#include "runtime/operators/indices.h"
#include "runtime/operators/list.h"

namespace etalon::operators {
namespace {

Status View(Node& node, const Shape& shape) {
  const TensorInfo input = node.input(0);
  ETALON_TRY(CheckTensor(input, Operand::Input(0)));
  node.output.shape = shape;
  ETALON_TRY(CheckSameType(node.output, Operand::Output(), input));
  if (shape.elements() != input.shape.elements()) {
    return {Operand::Output(), "has {} elements, but input 0 has {}", shape.elements(),
            input.shape.elements()};
  }
  node.is_view = true;
  return {};
}

Status LowerReshape(Node& node) {
  // A shape that arrives at run time cannot change the bytes, so the stored one stands in for it.
  Shape shape = node.output.shape;
  if (node.has_input(1) && node.input(1).shape.rank == 1) {
    Indices sizes;
    if (node.inputs[1].is_constant) {
      ETALON_TRY(ReadConstantIndices(node, 1, sizes));
      shape = Span<const int32_t>(sizes);
    }
  } else if (const Span<const int32_t> sizes = node.options.Ints(0); !sizes.empty()) {
    // Old converters spell a scalar as [0].
    shape = sizes.size() == 1 && sizes[0] == 0 && node.input(0).shape.elements() == 1
                ? Shape()
                : Shape(sizes);
  }
  for (int32_t axis = 0; axis < Min(shape.rank, kMaxRank); ++axis) {
    if (shape[axis] != -1) continue;
    shape.dims[axis] = 1;
    ETALON_TRY(CheckTensor({node.output.type, shape}, Operand::Output()));
    if (shape.elements() == 0) return {Operand::Output(), "its size of -1 could be anything"};
    shape.dims[axis] = node.input(0).shape.elements() / shape.elements();
  }
  return View(node, shape);
}

Status LowerSqueeze(Node& node) {
  const Shape input = node.input(0).shape;
  const Span<const int32_t> axes = node.options.Ints(0);
  if (axes.size() > Indices::kCapacity) return {{}, "names {} axes", axes.size()};
  AxisSet chosen;
  for (int32_t axis : axes) {
    ETALON_TRY(ResolveAxis(input.rank, Operand::Input(0), axis));
    if (input[axis] != 1)
      return {Operand::Input(0), "axis {} has size {}, but needs 1", axis, input[axis]};
    chosen.Add(axis);
  }
  Shape shape;
  for (int32_t axis = 0; axis < input.rank; ++axis) {
    if (axes.empty() ? input[axis] != 1 : !chosen.Has(axis)) shape.dims[shape.rank++] = input[axis];
  }
  return View(node, shape);
}

Status LowerExpandDims(Node& node) {
  const TensorInfo input = node.input(0);
  ETALON_TRY(CheckRank(input, Operand::Input(0), 0, kMaxRank - 1));
  Indices list;
  ETALON_TRY(ReadConstantIndices(node, 1, list));
  const Span<const int32_t> axes = list;
  if (axes.size() != 1) return {Operand::Input(1), "has {} values, but needs 1", axes.size()};
  int32_t axis = axes[0];
  ETALON_TRY(ResolveAxis(input.shape.rank + 1, Operand::Input(1), axis));
  return View(node, input.shape.Inserting(axis, 1));
}

struct ShapePlan {
  Shape shape;
  int32_t element_bytes;
};

Status LowerShape(Node& node) {
  const Shape shape = node.input(0).shape;
  node.output.shape = {shape.rank};
  ETALON_TRY(CheckTensor(node.output, Operand::Output(), {Type::kInt32, Type::kInt64}));
  node.SetPlan(ShapePlan{shape, ElementBytes(node.output.type)});
  return {};
}

Status RunShape(const Invocation& call) {
  const auto& plan = call.GetPlan<ShapePlan>();
  for (int32_t axis = 0; axis < plan.shape.rank; ++axis) {
    const int64_t size = plan.shape[axis];
    std::memcpy(At(call.output, axis * plan.element_bytes), &size, plan.element_bytes);
  }
  return {};
}

}  // namespace

const Operator kExpandDims = {"EXPAND_DIMS", 70, kEveryType, 2, 2, 0, LowerExpandDims, nullptr};
const Operator kReshape = {"RESHAPE", 22, kEveryType, 1, 2, 17, LowerReshape, nullptr};
const Operator kShape = {"SHAPE", 77, kEveryType, 1, 1, 0, LowerShape, RunShape, nullptr, true};
const Operator kSqueeze = {"SQUEEZE", 43, kEveryType, 1, 1, 30, LowerSqueeze, nullptr};

}  // namespace etalon::operators
