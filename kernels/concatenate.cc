#include "kernels/concatenate.h"

#include "kernels/engines/strided_copy.h"

namespace etalon {
namespace {

Status Plan(Sequence<TensorInfo> inputs, bool stacks, int32_t axis, TensorInfo& output,
            JoinPlan& plan, Target target) {
  if (inputs.size() < 1) return {{}, "has no inputs"};
  const TensorInfo first = inputs[0];
  ETALON_TRY(CheckTensor(first, Operand::Input(0)));
  ETALON_TRY(CheckRank(first, Operand::Input(0), stacks ? 0 : 1, stacks ? kMaxRank - 1 : kMaxRank));
  ETALON_TRY(ResolveAxis(first.shape.rank + (stacks ? 1 : 0), {}, axis));
  int64_t joined = 0;
  for (int32_t index = 0; index < inputs.size(); ++index) {
    TensorInfo input = inputs[index];
    ETALON_TRY(CheckSameQuantization(input, Operand::Input(index), first));
    joined += stacks ? 1 : input.shape[axis];
    if (!stacks) input.shape.dims[axis] = first.shape[axis];
    if (input.shape != first.shape)
      return {Operand::Input(index), "shape does not match that of input 0"};
  }
  output.shape = stacks ? first.shape.Inserting(axis, 1) : first.shape;
  output.shape.dims[axis] = SaturatedSize(joined);
  ETALON_TRY(CheckSameQuantization(output, Operand::Output(), first));
  plan = {target, inputs.size(), output.shape.Product(0, axis),
          output.shape[axis] * output.stride(axis)};
  return {};
}

}  // namespace

Status PlanConcatenation(Sequence<TensorInfo> inputs, int32_t axis, TensorInfo& output,
                         JoinPlan& plan, Target target) {
  return Plan(inputs, false, axis, output, plan, target);
}

Status PlanStack(Sequence<TensorInfo> inputs, int32_t axis, TensorInfo& output, JoinPlan& plan,
                 Target target) {
  return Plan(inputs, true, axis, output, plan, target);
}

void PackJoin(const JoinPlan& plan, Sequence<TensorInfo> inputs, void* constants) {
  for (int32_t i = 0; i < plan.inputs; ++i)
    At<int32_t>(constants)[i] = inputs[i].bytes() / Max(plan.rows, 1);
}

void RunJoin(const JoinPlan& plan, Sequence<const void*> inputs, void* output,
             const void* constants) {
  for (int32_t i = 0; i < plan.inputs; ++i) {
    const int32_t bytes = At<int32_t>(constants)[i];
    CopyPlane(plan.target, {1, plan.rows, bytes, 0, bytes, 0, plan.row_bytes}, inputs[i], output);
    output = At(output, bytes);
  }
}

}  // namespace etalon
