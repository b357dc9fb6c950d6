#include "kernels/engines/nest.h"

#include "kernels/core/numbers.h"

namespace etalon {

void Nest::Append(Axis axis) {
  if (axis.size == 1) return;
  if (rank > 0) {
    Axis& outer = axes[rank - 1];
    const int64_t merged = int64_t{outer.size} * axis.size;
    if (outer.strides[0] == int64_t{axis.size} * axis.strides[0] &&
        outer.strides[1] == int64_t{axis.size} * axis.strides[1] && merged <= INT32_MAX) {
      outer = {static_cast<int32_t>(merged), {axis.strides[0], axis.strides[1]}};
      return;
    }
  }
  axes[rank++] = axis;
}

Nest::Axis Nest::Take(int32_t index) {
  if (index < 0) return {};
  const Axis taken = axes[index];
  for (--rank; index < rank; ++index) axes[index] = axes[index + 1];
  axes[rank] = {};
  return taken;
}

Status Broadcast(const Shape& a, const Shape& b, const int32_t (&units)[2], Shape& shape,
                 Nest& nest) {
  Shape result;
  result.rank = Max(a.rank, b.rank);
  nest = {};
  for (int32_t axis = 0; axis < result.rank; ++axis) {
    const int32_t inner = result.rank - 1 - axis;
    const int32_t a_size = a.FromEnd(inner);
    const int32_t b_size = b.FromEnd(inner);
    if (a_size != b_size && a_size != 1 && b_size != 1) {
      return {Operand::Input(1), "axis {} has size {}, which does not broadcast with {}",
              b.rank - 1 - inner, b_size, a_size};
    }
    result.dims[axis] = a_size == 1 ? b_size : a_size;
    nest.Append({result[axis],
                 {a_size == 1 ? 0 : units[0] * a.Product(a.rank - inner, a.rank),
                  b_size == 1 ? 0 : units[1] * b.Product(b.rank - inner, b.rank)}});
  }
  shape = result;
  return {};
}

}  // namespace etalon
