// Operators that read or change shapes, or join tensors.
#include <algorithm>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

int32_t DrawInput(Draft& draft, int32_t most_rank) {
  Choices& choices = draft.choices;
  const Value kind = DrawKind(choices, DrawAnyType(choices));
  return draft.Drawn(kind, choices.Shape(choices.Between(0, most_rank), 200), Role::kEither);
}

void GenerateReshape(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, 6);
  Dims shape = draft[input].shape;
  choices.Shuffle(shape);
  if (shape.size() > 1 && choices.Flip()) {
    shape.end()[-2] *= shape.back();
    shape.pop_back();
  }
  if (!shape.empty() && ElementCount(shape) > 0 && choices.Flip())
    shape[choices.Below(shape.size())] = -1;
  if (!shape.empty() && choices.OneIn(3)) {
    draft.ApplyMovement({operators::kReshape, {input}, {17, {shape}}}, draft[input]);
    return draft.MaySpoil("two_free_sizes",
                          [](Draft& d) { d.last_operator().options.fields[0] = Dims{-1, -1}; });
  }
  const int32_t list = draft.IndexList(shape, Role::kConstant);
  draft.ApplyMovement({operators::kReshape, {input, list}}, draft[input]);
  draft.MaySpoil("sizes_differ", [=](Draft& d) {
    d[list].Resize({1});
    d[list].SetInteger(0, d[input].size() + 1);
  });
}

void GenerateSqueeze(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, 6);
  const int32_t rank = draft[input].rank();
  Dims axes;
  for (int32_t axis = 0; axis < rank; ++axis) {
    if (draft[input].shape[axis] == 1 && choices.Flip())
      axes.push_back(SpellAxis(choices, axis, rank));
  }
  draft.ApplyMovement({operators::kSqueeze, {input}, {30, {axes}}}, draft[input]);
  draft.MaySpoil("axis_out_of_range",
                 [=](Draft& d) { d.last_operator().options.fields[0] = Dims{rank}; });
  if (rank > 0 && draft[input].shape[0] != 1) {
    draft.MaySpoil("axis_is_not_one",
                   [](Draft& d) { d.last_operator().options.fields[0] = Dims{0}; });
  }
}

void GenerateExpandDims(Draft& draft) {
  Choices& choices = draft.choices;
  const int32_t input = DrawInput(draft, 5);
  const int32_t rank = draft[input].rank() + 1;
  const int32_t axis = SpellAxis(choices, choices.Below(rank), rank);
  const int32_t list = draft.IndexList({axis}, Role::kConstant, choices.Flip() ? Dims{} : Dims{1});
  draft.ApplyMovement({operators::kExpandDims, {input, list}, {52}}, draft[input]);
  draft.MaySpoil("axis_out_of_range", [=](Draft& d) { d[list].SetInteger(0, rank); });
}

void GenerateShape(Draft& draft) {
  const int32_t input = DrawInput(draft, 6);
  const Type type = draft.choices.Pick({Type::kInt32, Type::kInt64});
  const int32_t output =
      draft.Apply({operators::kShape, {input}, {55, {static_cast<uint8_t>(type)}}}, Kind(type));
  draft.MaySpoil("float_output", [=](Draft& d) { d[output].type = Type::kFloat32; });
}

template <bool kStacks>
void GenerateJoin(Draft& draft) {
  Choices& choices = draft.choices;
  const Value kind = DrawKind(choices, DrawAnyType(choices));
  const int32_t count = choices.OneIn(10) ? choices.Pick({1, 11}) : choices.Between(2, 4);
  const int32_t rank = choices.Between(1, 6);
  const int32_t axis = choices.Below(rank);
  Dims shape = choices.Shape(kStacks ? rank - 1 : rank, 300);
  Dims inputs;
  for (int32_t i = 0; i < count; ++i) {
    inputs.push_back(i > 0 && choices.OneIn(8) ? inputs[0]
                                               : draft.Drawn(kind, shape, Role::kEither));
    if (!kStacks) shape[axis] = choices.Between(0, shape[axis] + 2);
  }
  const int32_t spelt = SpellAxis(choices, axis, rank);
  const int32_t output = draft.ApplyMovement(
      kStacks ? Use{operators::kPack, inputs, {59, {count, spelt}}}
              : Use{operators::kConcatenation, inputs, {10, {spelt, uint8_t{0}}}},
      kind);
  draft.MaySpoil("axis_out_of_range",
                 [=](Draft& d) { d.last_operator().options.fields[kStacks ? 1 : 0] = rank; });
  draft.MaySpoil(kStacks ? "wrong_count" : "activation", [=](Draft& d) {
    d.last_operator().options.fields[kStacks ? 0 : 1] =
        kStacks ? OptionField(count + 1) : OptionField(uint8_t{1});
  });
  if (kind.is_quantized())
    draft.MaySpoil("scales_differ", [=](Draft& d) { d[output].scales[0] *= 2; });
  if (inputs.back() != inputs[0])
    draft.MaySpoil("ranks_differ", [=](Draft& d) { d[inputs.back()].shape.push_back(1); });
}

int32_t JoinVersion(const reference::Call& call, const Value& output) {
  return output.type == Type::kUint32 ? 4 : VersionByType<2, 3>(call, output);
}

}  // namespace

const Generator kConcatenation = {250, GenerateJoin<false>, JoinVersion};
const Generator kExpandDims = {80, GenerateExpandDims};
const Generator kPack = {150, GenerateJoin<true>, JoinVersion};
const Generator kReshape = {150, GenerateReshape};
const Generator kShape = {80, GenerateShape};
const Generator kSqueeze = {80, GenerateSqueeze};

}  // namespace etalon::generators
