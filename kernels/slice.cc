#include "kernels/slice.h"

namespace etalon {
namespace {

bool Has(uint32_t mask, int32_t entry) { return (mask >> entry & 1) != 0; }

struct AxisSlice {
  int32_t first = 0;
  int32_t size = 0;
  int32_t step = 1;
};

Status SliceAxis(const Subscript& subscript, int32_t entry, int32_t size, AxisSlice& slice) {
  const int64_t step = subscript.strides[entry];
  if (step == 0) return {Operand::Input(3), "stride {} is 0", entry};
  const auto from_start = [&](int64_t index) { return index < 0 ? index + size : index; };
  int64_t begin = from_start(subscript.begin[entry]);
  if (Has(subscript.shrink_axis_mask, entry)) {
    if (Has(subscript.begin_mask, entry)) begin = 0;
    if (begin < 0 || begin >= size)
      return {Operand::Input(1), "index {} is outside an axis of size {}", subscript.begin[entry],
              size};
    slice = {static_cast<int32_t>(begin), 1, 1};
    return {};
  }
  const int64_t least = step > 0 ? 0 : -1;
  const int64_t most = step > 0 ? size : size - 1;
  begin = Has(subscript.begin_mask, entry) ? (step > 0 ? least : most) : Clamp(begin, least, most);
  int64_t end = from_start(subscript.end[entry] + (subscript.end_is_offset ? begin : 0));
  end = Has(subscript.end_mask, entry) ? (step > 0 ? most : least) : Clamp(end, least, most);
  const int64_t count =
      DivideUp(Max<int64_t>(step > 0 ? end - begin : begin - end, 0), Max(step, -step));
  slice = {static_cast<int32_t>(count > 0 ? begin : 0), static_cast<int32_t>(count),
           static_cast<int32_t>(count > 1 ? step : 1)};
  return {};
}

}  // namespace

Status PlanPad(const TensorInfo& input, Span<const int32_t> paddings, TensorInfo& output,
               PadPlan& plan, Target target) {
  ETALON_TRY(CheckTensor(input, Operand::Input(0)));
  const int32_t rank = input.shape.rank;
  if (paddings.size() != 2 * static_cast<size_t>(rank))
    return {Operand::Input(1), "has {} values, but needs {}", paddings.size(), 2 * rank};
  output.shape = input.shape;
  for (int32_t axis = 0; axis < rank; ++axis) {
    const int32_t before = paddings[2 * axis];
    const int32_t after = paddings[2 * axis + 1];
    if (before < 0 || after < 0) return {Operand::Input(1), "{} is negative", Min(before, after)};
    output.shape.dims[axis] = SaturatedSize(int64_t{input.shape[axis]} + before + after);
  }
  ETALON_TRY(CheckSameType(output, Operand::Output(), input));
  Nest loops;
  int32_t first = 0;
  for (int32_t axis = 0; axis < rank; ++axis) {
    if (input.shape[axis] > 0) first += paddings[2 * axis] * output.stride(axis);
    loops.Append({input.shape[axis], {input.stride(axis), output.stride(axis)}});
  }
  plan = {PlanBackground(input, output),
          PlanCopy(loops, ElementBytes(input.type), target, 0, first)};
  return {};
}

void RunPad(const PadPlan& plan, const void* input, void* output) {
  plan.background.Paint(plan.copy.target, output);
  RunCopy(plan.copy, input, output);
}

Status PlanStridedSlice(const TensorInfo& input, const Subscript& subscript, TensorInfo& output,
                        CopyPlan& plan, Target target) {
  ETALON_TRY(CheckTensor(input, Operand::Input(0)));
  const auto entries = static_cast<int32_t>(subscript.begin.size());
  if (subscript.end.size() != subscript.begin.size() ||
      subscript.strides.size() != subscript.begin.size() || entries > 2 * kMaxRank) {
    return {{},
            "begin, end and strides have {}, {} and {} values",
            entries,
            subscript.end.size(),
            subscript.strides.size()};
  }
  const uint32_t used = (1U << entries) - 1;
  const uint32_t ellipses = subscript.ellipsis_mask & used;
  const int32_t skipped =
      input.shape.rank - __builtin_popcount(used & ~ellipses & ~subscript.new_axis_mask);
  if (__builtin_popcount(ellipses) > 1) return {{}, "has more than one ellipsis"};
  if (skipped < 0)
    return {Operand::Input(1), "indexes more axes than the input's {}", input.shape.rank};

  AxisSlice slices[kMaxRank];
  int32_t sizes[3 * kMaxRank];
  size_t rank = 0;
  int32_t axis = 0;
  // Without an ellipsis, one is implied at the end.
  for (int32_t entry = 0; entry < entries + (ellipses == 0 ? 1 : 0); ++entry) {
    if (entry == entries || Has(ellipses, entry)) {
      for (const int32_t end = axis + skipped; axis < end; ++axis)
        slices[axis].size = sizes[rank++] = input.shape[axis];
    } else if (Has(subscript.new_axis_mask, entry)) {
      sizes[rank++] = 1;
    } else {
      ETALON_TRY(SliceAxis(subscript, entry, input.shape[axis], slices[axis]));
      if (!Has(subscript.shrink_axis_mask, entry)) sizes[rank++] = slices[axis].size;
      ++axis;
    }
  }
  output.shape = Span<const int32_t>(sizes, rank);
  ETALON_TRY(CheckSameType(output, Operand::Output(), input));

  TensorInfo sliced = input;
  for (axis = 0; axis < input.shape.rank; ++axis) sliced.shape.dims[axis] = slices[axis].size;
  Nest loops;
  int32_t first = 0;
  for (axis = 0; axis < input.shape.rank; ++axis) {
    first += slices[axis].first * input.stride(axis);
    loops.Append(
        {slices[axis].size, {slices[axis].step * input.stride(axis), sliced.stride(axis)}});
  }
  plan = PlanCopy(loops, ElementBytes(input.type), target, first);
  return {};
}

}  // namespace etalon
