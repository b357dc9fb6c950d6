#include "kernels/engines/strided_copy.h"

#include "kernels/loops/select.h"

namespace etalon {
namespace {

// Below this many items, a call to the inner loop costs more than its work.
constexpr int32_t kSmallPlane = 16;

CopyLoop* CopyLoopOf(Target target) {
  return WithLoops(target, [](auto loops) -> CopyLoop* { return loops.CopyPlane; });
}

// The innermost of the longest loops, or -1.
int32_t LongestAxis(const Nest& loops) {
  int32_t longest = loops.rank - 1;
  for (int32_t axis = longest - 1; axis >= 0; --axis) {
    if (loops.axes[axis].size > loops.axes[longest].size) longest = axis;
  }
  return longest;
}

// The loop that makes the best rows: one that reads contiguously, so that the plane transposes.
int32_t RowAxis(const Nest& loops, int32_t item_bytes) {
  for (int32_t axis = 0; axis < loops.rank; ++axis) {
    if (loops.axes[axis].strides[0] == item_bytes) return axis;
  }
  return loops.rank - 1;
}

}  // namespace

CopyPlan PlanCopy(Nest loops, int32_t element_bytes, Target target, int32_t source_offset,
                  int32_t target_offset) {
  CopyPlan plan;
  plan.target = target;
  for (int32_t axis = 0; axis < loops.rank; ++axis) {
    if (loops.axes[axis].size == 0) {
      plan.plane.rows = 0;
      return plan;
    }
  }
  int32_t item_bytes = element_bytes;
  if (loops.rank > 0 && loops.axes[loops.rank - 1].strides[0] == element_bytes &&
      loops.axes[loops.rank - 1].strides[1] == element_bytes) {
    item_bytes *= loops.TakeInnermost().size;
  }
  plan.outer = loops;
  Nest::Axis columns = plan.outer.TakeInnermost();
  Nest::Axis rows = plan.outer.Take(RowAxis(plan.outer, item_bytes));
  if (rows.size * columns.size < kSmallPlane && plan.outer.rank > 0) {
    plan.outer = loops;
    columns = plan.outer.Take(LongestAxis(plan.outer));
    rows = plan.outer.Take(LongestAxis(plan.outer));
  }
  plan.plane = {rows.size,          columns.size,    item_bytes,        rows.strides[0],
                columns.strides[0], rows.strides[1], columns.strides[1]};
  plan.source_offset = source_offset;
  plan.target_offset = target_offset;
  return plan;
}

void RunCopy(const CopyPlan& plan, const void* source, void* target) {
  if (plan.plane.rows == 0) return;
  CopyLoop* const copy = CopyLoopOf(plan.target);
  const uint8_t* const from = At(source, plan.source_offset);
  uint8_t* const to = At(target, plan.target_offset);
  plan.outer.ForEach([&](int32_t source_offset, int32_t target_offset) {
    copy(plan.plane, from + source_offset, to + target_offset);
  });
}

void CopyPlane(Target isa, Plane plane, const void* source, void* target) {
  if (plane.rows == 0 || plane.columns == 0 || plane.item_bytes == 0) return;
  if (plane.writes_rows() && plane.source_column_stride == plane.item_bytes) {
    plane = {1,
             plane.rows,
             plane.columns * plane.item_bytes,
             0,
             plane.source_row_stride,
             0,
             plane.target_row_stride};
  }
  CopyLoopOf(isa)(plane, At(source), At(target));
}

Background PlanBackground(const TensorInfo& input, const TensorInfo& output) {
  Background background;
  if (output.shape.elements() <= input.shape.elements()) return background;
  StoreUnaligned(background.value, ZeroOf(output.quantization ? output : input));
  background.element_bytes = ElementBytes(output.type);
  background.elements = output.shape.elements();
  return background;
}

void Fill(Target isa, const void* value, int32_t element_bytes, int32_t count, void* target) {
  CopyPlane(isa, {1, count, element_bytes, 0, 0, 0, element_bytes}, value, target);
}

}  // namespace etalon
