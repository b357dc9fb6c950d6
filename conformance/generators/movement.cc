#include <numeric>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

Role DrawListRole(Choices& choices) { return choices.OneIn(6) ? Role::kInput : Role::kConstant; }

// Sizes that select particular loops: a few channels, long lines, and strides past 16 bits.
Dims DrawLargeShape(Choices& choices) {
  Dims shape;
  switch (choices.Below(8)) {
    case 0:
      shape = {choices.Between(9, 12), choices.Between(2040, 2060)};
      if (choices.Flip()) shape = {8, choices.Between(9363, 9400)};
      break;
    case 1:
    case 2:
      shape = {choices.Size(70), choices.Size(300)};
      break;
    default:
      shape = {choices.Size(6), choices.Size(130), choices.Pick({3, 2, 4, 3, 5, 7})};
  }
  if (choices.OneIn(3)) choices.Shuffle(shape);
  return shape;
}

int32_t DrawInput(Draft& draft, int32_t least_rank) {
  Choices& choices = draft.choices;
  Type type = DrawAnyType(choices);
  const Dims shape = choices.OneIn(4) ? DrawLargeShape(choices)
                                      : choices.Shape(choices.Between(least_rank, 6), 2000);
  if (ElementCount(shape) * ElementBytes(type) > 50000) type = Type::kInt8;
  return draft.Drawn(DrawKind(choices, type), shape,
                     choices.OneIn(20) ? Role::kConstant : Role::kInput);
}

// Applies the operator, and offers the faults of any that only moves elements.
int32_t ApplyMovement(Draft& draft, const Use& use) {
  // Converters do give the output a quantization of its own.
  const Value& input = draft[use.inputs[0]];
  const int32_t output = draft.ApplyMovement(
      use, draft.choices.OneIn(20) ? DrawKind(draft.choices, input.type) : input);
  if (use.inputs.size() < 2) return output;
  const int32_t list = use.inputs[1];
  if (draft[list].size() > 0) {
    draft.MaySpoil("float_indices", [=](Draft& d) { d[list].type = Type::kFloat32; });
  }
  // Converters do leave stale shapes, which only constant lists can correct.
  const bool inferable = draft[list].is_constant && draft[use.inputs.back()].is_constant;
  if (inferable && draft.choices.OneIn(25)) {
    Dims& stale = draft.graph.tensors[output].stale_shape = draft[output].shape;
    stale.empty() || draft.choices.OneIn(3) ? void(stale = {1, 1}) : void(++stale[0]);
  }
  return output;
}

Dims DrawAxes(Choices& choices, int32_t rank, int32_t count) {
  Dims axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  choices.Shuffle(axes);
  axes.resize(count);
  return axes;
}

void OfferAxisFaults(Draft& draft, int32_t list, int32_t rank) {
  if (draft[list].size() > 0) {
    draft.MaySpoil("axis_out_of_range", [=](Draft& d) {
      d[list].SetInteger(0, d.choices.Pick({rank, -rank - 1, INT32_MAX, INT32_MIN}));
    });
  }
  if (draft[list].size() > 1) {
    draft.MaySpoil("axis_twice", [=](Draft& d) {
      const int64_t axis = d[list].Integer(1);
      d[list].SetInteger(0, axis < 0 ? axis + rank : axis - rank);
    });
  }
}

void GenerateTranspose(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, choices.OneIn(10) ? 0 : 2);
  const int32_t rank = draft[input].rank();
  Dims order = DrawAxes(choices, rank, rank);
  if (choices.OneIn(10)) {
    for (int32_t& axis : order) axis = SpellAxis(choices, axis, rank);
  }
  const int32_t list = draft.IndexList(order, DrawListRole(choices));
  const int32_t output = ApplyMovement(draft, {operators::kTranspose, {input, list}, {26}});
  OfferAxisFaults(draft, list, rank);
  draft.MaySpoil("permutation_length",
                 [=](Draft& d) { d[list].shape = {rank > 0 ? rank - 1 : 1}; });
  if (!draft[list].is_constant) {
    draft.MaySpoil("stored_shape", [=](Draft& d) {
      d[output].shape = {static_cast<int32_t>(d[output].size()) + 1};
    });
  }
}

void GenerateReverse(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, 1);
  const int32_t rank = draft[input].rank();
  Dims axes = DrawAxes(choices, rank, choices.Flip() ? 1 : choices.Between(0, rank));
  for (int32_t& axis : axes) axis = SpellAxis(choices, axis, rank);
  const int32_t list = draft.IndexList(axes, DrawListRole(choices));
  ApplyMovement(draft, {operators::kReverseV2, {input, list}, {81}});
  OfferAxisFaults(draft, list, rank);
}

template <bool kToSpace>
void GenerateBatchSpace(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t spatial = choices.Pick({2, 2, 1});
  Dims shape = {choices.Pick({1, 1, 2, 3})};
  Dims block;
  Dims margins;
  for (int32_t axis = 0; axis < spatial; ++axis) {
    const int32_t size = choices.Pick({2, 2, 1, 3, 4, 5});
    const int32_t blocks = choices.Size(spatial == 1 ? 40 : 6);
    const int32_t most = choices.OneIn(8) ? size * blocks : std::min(size + 1, size * blocks - 1);
    const int32_t before = choices.Flip() ? choices.Between(0, most) : 0;
    const int32_t after = choices.Flip() ? choices.Between(0, most - before) : 0;
    block.push_back(size);
    margins.insert(margins.end(), {before, after});
    shape.push_back(kToSpace ? blocks : size * blocks - before - after);
    if (kToSpace) shape[0] *= size;
  }
  shape.push_back(choices.OneIn(60)
                      ? 0
                      : choices.Size(std::min<int64_t>(3000 / (ElementCount(shape) + 1), 70)));
  const Type type = DrawAnyType(choices);
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput);
  const int32_t sizes = draft.IndexList(block, DrawListRole(choices));
  const int32_t edges = draft.IndexList(margins, DrawListRole(choices), {spatial, 2});
  ApplyMovement(draft, {kToSpace ? operators::kBatchToSpaceNd : operators::kSpaceToBatchNd,
                        {input, sizes, edges},
                        {kToSpace ? 24 : 25}});

  draft.MaySpoil("block_not_positive",
                 [=](Draft& d) { d[sizes].SetInteger(0, d.choices.Pick({0, -2})); });
  draft.MaySpoil("negative_margin", [=](Draft& d) { d[edges].SetInteger(d.choices.Below(2), -1); });
  draft.MaySpoil("huge_margin", [=](Draft& d) {
    d[edges].SetInteger(0, INT32_MAX), d[edges].SetInteger(1, INT32_MAX);
  });
  draft.MaySpoil("short_margins", [=](Draft& d) { d[edges].shape = {2 * spatial - 1}; });
  draft.MaySpoil("wrong_rank", [=](Draft& d) { d[input].shape.resize(d.choices.Pick({2, 5}), 1); });
  if (block[0] > 1)
    draft.MaySpoil("indivisible", [=](Draft& d) { ++d[input].shape[kToSpace ? 0 : 1]; });
}

void GeneratePad(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawAnyType(choices);
  const int32_t rank = choices.Between(1, 5);
  const int32_t input =
      draft.Drawn(DrawKind(choices, type), choices.Shape(rank, 300), Role::kInput);
  Dims paddings(2 * rank);
  for (int32_t& cells : paddings) cells = choices.OneIn(rank) ? choices.Size(rank < 3 ? 20 : 3) : 0;
  const int32_t list = draft.IndexList(paddings, DrawListRole(choices), {rank, 2});
  ApplyMovement(draft, {operators::kPad, {input, list}, {22}});
  draft.MaySpoil("negative_padding", [=](Draft& d) { d[list].SetInteger(1, -1); });
  draft.MaySpoil("huge_padding", [=](Draft& d) { d[list].SetInteger(0, INT32_MAX); });
  draft.MaySpoil("short_paddings", [=](Draft& d) { d[list].shape = {rank - 1, 2}; });
}

void GenerateStridedSlice(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, 1);
  const Dims shape = draft[input].shape;
  const int32_t rank = draft[input].rank();
  enum Mask { kBegin, kEnd, kEllipsis, kNewAxis, kShrink };
  int32_t masks[5] = {};
  Dims lists[3];
  const auto add_entry = [&](int32_t begin, int32_t end, int32_t stride,
                             std::initializer_list<Mask> set) {
    for (const Mask mask : set) masks[mask] |= 1 << lists[0].size();
    lists[0].push_back(begin), lists[1].push_back(end), lists[2].push_back(stride);
  };
  int32_t new_axes = 0;
  for (int32_t axis = 0; axis < rank; ++axis) {
    if (rank + new_axes < kMaxRank && choices.OneIn(12)) ++new_axes, add_entry(0, 0, 1, {kNewAxis});
    if (masks[kEllipsis] == 0 && choices.OneIn(10)) {
      if (axis > 0 && choices.Flip()) break;
      add_entry(0, 0, 1, {kEllipsis});
      axis += choices.Below(rank - axis);
      continue;
    }
    const int32_t size = shape[axis];
    if (size > 0 && choices.OneIn(6)) {
      const int32_t index = SpellAxis(choices, choices.Below(size), size);
      add_entry(index, index + 1, 1, {kShrink});
      continue;
    }
    const int32_t stride = choices.OneIn(30) ? choices.Pick({INT32_MAX, INT32_MIN})
                                             : choices.Pick({1, 1, 1, -1, 2, -2, 3});
    int32_t begin = choices.Between(0, size / 2);
    int32_t end = choices.Between(size - size / 2, size + 2);
    if ((stride < 0) != choices.OneIn(30)) std::swap(begin, end);
    const int32_t bit = 1 << lists[0].size();
    for (const Mask mask : {kBegin, kEnd}) masks[mask] |= choices.OneIn(3) ? bit : 0;
    add_entry(SpellAxis(choices, begin, size + 1), SpellAxis(choices, end, size), stride, {});
  }
  const Dims inputs = {input, draft.IndexList(lists[0], Role::kConstant),
                       draft.IndexList(lists[1], Role::kConstant),
                       draft.IndexList(lists[2], Role::kConstant)};
  const bool offset = choices.OneIn(12);
  ApplyMovement(draft, {operators::kStridedSlice,
                        inputs,
                        {32, {masks[0], masks[1], masks[2], masks[3], masks[4], uint8_t{offset}}}});
  draft.MaySpoil("lengths_differ", [=](Draft& d) { ++d[inputs[2]].shape[0]; });
  if (((masks[kEllipsis] | masks[kNewAxis]) & 1) == 0) {
    draft.MaySpoil("zero_stride", [=](Draft& d) { d[inputs[3]].SetInteger(0, 0); });
  }
  if ((masks[kShrink] & 1) != 0)
    draft.MaySpoil("index_out_of_range", [=](Draft& d) { d[inputs[1]].SetInteger(0, shape[0]); });
  if (lists[0].size() > 1)
    draft.MaySpoil("two_ellipses",
                   [](Draft& d) { d.last_operator().options.fields[kEllipsis] = 3; });
}

void GenerateReorder(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t kind = choices.Below(6);
  Dims shape = choices.Shape(kind == 2 ? 2 : kind == 3 ? 3 : 4, 1200);
  if (kind < 2 && choices.OneIn(3)) shape[kind == 0 ? 1 : 3] = choices.Between(2, 4);
  const int32_t innermost = shape.back();
  const auto draw_alignment = [&] {
    return ElementCount(shape) > 600 ? choices.Between(1, 4) : choices.Pick({1, 1, 2, 3, 4, 8, 16});
  };
  const int32_t input_alignment = draw_alignment();
  const int32_t output_alignment = draw_alignment();
  shape.back() = (innermost + input_alignment - 1) / input_alignment * input_alignment;
  const Type type = DrawAnyType(choices);
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput);
  ApplyMovement(draft, {operators::kReorder,
                        {input},
                        {0, {}, {kind, innermost, input_alignment, output_alignment}}});
  const auto set_option = [](size_t index, int32_t value) {
    return [=](Draft& d) { d.last_operator().options.custom[index] = value; };
  };
  draft.MaySpoil("unknown_reorder", set_option(0, 6));
  draft.MaySpoil("wrong_rank", set_option(0, kind == 2 ? 3 : 2));
  draft.MaySpoil("wrong_padding", set_option(1, shape.back() + 1));
  draft.MaySpoil("zero_alignment", set_option(2 + choices.Below(2), 0));
}

int32_t TransposeVersion(const reference::Call& /*call*/, const Value& output) {
  return FirstVersion({{output.type == Type::kBfloat16, 8},
                       {output.rank() > 5, 6},
                       {output.type == Type::kInt16, 5},
                       {output.rank() > 4, 4},
                       {output.type == Type::kBool, 3},
                       {output.type == Type::kInt8, 2}});
}

int32_t ReverseVersion(const reference::Call& call, const Value& output) {
  return output.type == Type::kBool ? 2 : VersionByType<3, 1>(call, output);
}

int32_t BatchSpaceVersion(const reference::Call& /*call*/, const Value& output) {
  return FirstVersion(
      {{output.type == Type::kInt16, 4}, {output.rank() != 4, 3}, {output.type == Type::kInt8, 2}});
}

int32_t PadVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{output.type == Type::kBool, 5},
                       {output.rank() > 4, 4},
                       {true, VersionByType<2, 3>(call, output)}});
}

int32_t StridedSliceVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{call.options.Flag(5), 8},
                       {output.type == Type::kUint32, 7},
                       {(call.options.Int(2) | call.options.Int(3)) != 0, 6},
                       {call[0].rank() > 4, 4},
                       {output.type == Type::kBool, 3},
                       {output.type == Type::kInt8, 2}});
}

}  // namespace

const Generator kTranspose = {900, GenerateTranspose, TransposeVersion};
const Generator kReverseV2 = {600, GenerateReverse, ReverseVersion};
const Generator kBatchToSpaceNd = {350, GenerateBatchSpace<true>, BatchSpaceVersion};
const Generator kSpaceToBatchNd = {350, GenerateBatchSpace<false>, BatchSpaceVersion};
const Generator kPad = {250, GeneratePad, PadVersion};
const Generator kStridedSlice = {450, GenerateStridedSlice, StridedSliceVersion};
const Generator kReorder = {400, GenerateReorder};

}  // namespace etalon::generators
