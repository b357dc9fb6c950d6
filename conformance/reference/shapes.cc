// Operators that only read or change shapes.
#include <algorithm>

#include "conformance/reference/movement.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

void View(const Value& input, const std::vector<int64_t>& shape, Value& output) {
  RequireSameType(input, output);
  output.Allocate(shape);
  Require(output.size() == input.size(), "the number of elements differs");
  output.bytes = input.bytes;
  output.is_constant = input.is_constant;
}

}  // namespace

void Reshape(const Call& call, Value& output) {
  call.RequireInputs(1, 2);
  const bool has_list = call.Has(1) && call[1].rank() == 1;
  const Span<const int32_t> option = call.options.Ints(0);
  std::vector<int64_t> shape(output.shape.begin(), output.shape.end());
  if (has_list && call[1].is_constant) {
    shape = ConstantList(call[1]);
  } else if (!has_list && !option.empty()) {
    shape.assign(option.begin(), option.end());
    if (shape == std::vector<int64_t>{0} && call[0].size() == 1) shape.clear();
  }
  if (const auto free = std::find(shape.begin(), shape.end(), -1); free != shape.end()) {
    *free = 1;
    output.Allocate(shape);
    Require(output.size() != 0, "the free size is ambiguous");
    *free = call[0].size() / output.size();
  }
  View(call[0], shape, output);
}

void Squeeze(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  const Span<const int32_t> axes = call.options.Ints(0);
  Require(axes.size() <= 2 * kMaxRank, "too many axes");
  std::vector<int64_t> shape;
  for (int32_t axis = 0; axis < input.rank(); ++axis) {
    bool named = false;
    for (const int32_t other : axes) named = Axis(other, input.rank()) == axis || named;
    Require(!named || input.shape[axis] == 1, "the axis is not of size 1");
    if (axes.empty() ? input.shape[axis] != 1 : !named) shape.push_back(input.shape[axis]);
  }
  Require(axes.empty() || input.rank() > 0, "axis out of range");
  View(input, shape, output);
}

void ExpandDims(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const std::vector<int64_t> axes = ConstantList(call[1]);
  Require(axes.size() == 1, "not one axis");
  std::vector<int64_t> shape(call[0].shape.begin(), call[0].shape.end());
  shape.insert(shape.begin() + Axis(axes[0], call[0].rank() + 1), 1);
  View(call[0], shape, output);
}

void Shape(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  RequireType(output, {Type::kInt32, Type::kInt64});
  output.Allocate(Dims{call[0].rank()});
  for (int32_t axis = 0; axis < call[0].rank(); ++axis)
    output.SetInteger(axis, call[0].shape[axis]);
  output.is_constant = true;
}

}  // namespace etalon::reference
