#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

void Generate(Draft& draft) {
  Choices& choices = draft.choices;
  const Value kind =
      DrawKind(choices, choices.Pick({Type::kInt8, Type::kInt8, Type::kFloat32, Type::kInt32}));
  // From 17 inputs on, an int8 sum can pass 32 bits.
  const int32_t count = choices.OneIn(5) ? choices.Pick({8, 9, 16, 17, 40}) : choices.Between(2, 7);
  const Dims shape = choices.Shape(choices.Between(0, 6), (choices.OneIn(6) ? 8000 : 1600) / count);
  const Data data = choices.OneIn(6) ? Data::kExtreme : Data::kOrdinary;
  Dims inputs = {draft.Drawn(kind, shape, Role::kInput, data)};
  const int32_t second = draft.Drawn(kind, shape, Role::kEither, data);
  inputs.push_back(second);
  while (inputs.size() < static_cast<size_t>(count)) {
    const bool repeats = data == Data::kExtreme || choices.OneIn(6);
    inputs.push_back(repeats ? inputs[0] : draft.Drawn(kind, shape, Role::kEither));
  }
  draft.ApplyCalibrated({operators::kAddN, inputs, {82}}, kind.type);

  draft.MaySpoil("one_input", [](Draft& d) { d.last_operator().inputs.resize(1); });
  if (choices.OneIn(5)) {
    draft.MaySpoil("too_many_inputs",
                   [=](Draft& d) { d.last_operator().inputs.resize((1 << 16) + 1, second); });
  }
  draft.MaySpoil("last_absent", [](Draft& d) { d.last_operator().inputs.push_back(-1); });
  draft.MaySpoil("shapes_differ",
                 [=](Draft& d) { d[second].shape = {static_cast<int32_t>(d[second].size()) + 1}; });
  draft.MaySpoil("types_differ", [=](Draft& d) { d[second].type = Type::kInt16; });
  if (kind.is_quantized()) {
    draft.MaySpoil("scales_differ", [=](Draft& d) { d[second].scales[0] *= 2; });
    draft.MaySpoil("zero_points_differ", [=](Draft& d) { d[second].zero_point ^= 1; });
  }
}

}  // namespace

const Generator kAddN = {450, Generate};

}  // namespace etalon::generators
