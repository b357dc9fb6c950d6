#include "kernels/rearrange.h"

namespace etalon {

Status PlanTranspose(const TensorInfo& input, Span<const int32_t> permutation, TensorInfo& output,
                     CopyPlan& plan, Target target) {
  ETALON_TRY(CheckTensor(input, Operand::Input(0)));
  const int32_t rank = input.shape.rank;
  if (permutation.size() != static_cast<size_t>(rank)) {
    return {Operand::Input(1), "has {} axes, but input 0 has rank {}", permutation.size(), rank};
  }
  AxisSet seen;
  ETALON_TRY(ResolveDistinctAxes(rank, permutation, Operand::Input(1), seen));
  const auto source_axis = [&](int32_t axis) { return (permutation[axis] + rank) % rank; };
  Shape shape = input.shape;
  for (int32_t axis = 0; axis < rank; ++axis) shape.dims[axis] = input.shape[source_axis(axis)];
  output.shape = shape;
  ETALON_TRY(CheckSameType(output, Operand::Output(), input));

  Nest loops;
  for (int32_t axis = 0; axis < rank; ++axis) {
    loops.Append({shape[axis], {input.stride(source_axis(axis)), output.stride(axis)}});
  }
  plan = PlanCopy(loops, ElementBytes(input.type), target);
  return {};
}

Status PlanReverse(const TensorInfo& input, Span<const int32_t> axes, TensorInfo& output,
                   CopyPlan& plan, Target target) {
  ETALON_TRY(CheckTensor(input, Operand::Input(0)));
  AxisSet reversed;
  ETALON_TRY(ResolveDistinctAxes(input.shape.rank, axes, Operand::Input(1), reversed));
  output.shape = input.shape;
  ETALON_TRY(CheckSameType(output, Operand::Output(), input));

  Nest loops;
  int32_t first = 0;
  for (int32_t axis = 0; axis < input.shape.rank; ++axis) {
    const int32_t stride = input.stride(axis);
    if (reversed.Has(axis)) first += (input.shape[axis] - 1) * stride;
    loops.Append({input.shape[axis], {reversed.Has(axis) ? -stride : stride, stride}});
  }
  plan = PlanCopy(loops, ElementBytes(input.type), target, first);
  return {};
}

}  // namespace etalon
