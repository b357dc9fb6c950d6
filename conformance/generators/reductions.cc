// MEAN and SOFTMAX.
#include <algorithm>
#include <cmath>

#include "conformance/generators/operators.h"

namespace etalon::generators {
namespace {

void GenerateMean(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  Dims shape = choices.Shape(choices.Between(1, 6), 2500);
  // Sums past 32 bits, and more outputs than one block.
  if (choices.OneIn(30)) shape = type == Type::kInt16 ? Dims{70000} : Dims{2, 1100};
  // Down the columns, sums of bytes pass 16 bits.
  const bool is_tall = type == Type::kInt8 && choices.OneIn(10);
  if (is_tall) shape = {choices.Between(257, 700), choices.Between(4, 9)};
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput,
                                    is_tall || choices.OneIn(4) ? Data::kExtreme : Data::kOrdinary);
  AddMean(draft, input);
  const int32_t list = draft.last_operator().inputs[1];
  if (draft[list].size() > 0)
    draft.MaySpoil("axis_out_of_range", [=](Draft& d) { d[list].SetInteger(0, d[input].rank()); });
}

void GenerateSoftmax(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  // With many equal logits the sum outgrows TFLM's shifts, and then 32 bits.
  const bool is_long = choices.OneIn(8);
  const int32_t length =
      is_long ? choices.Pick({511, 512, 600, 2049, 4100, 9000}) : choices.Size(300);
  Dims shape = choices.Shape(choices.Between(0, 3), std::max(1000 / length, 1));
  shape.push_back(length);
  Value kind = DrawKind(choices, type);
  if (kind.is_quantized() && choices.OneIn(6)) kind.scales = {choices.Scale(-40, 8)};
  const int32_t input = draft.Drawn(kind, shape, Role::kInput,
                                    is_long && choices.Flip() ? Data::kExtreme : Data::kOrdinary);
  // Attention masks are infinite.
  if (type == Type::kFloat32 && length > 1 && draft[input].size() > 0 && choices.OneIn(4))
    draft[input].SetNumber(1, -INFINITY);
  const int32_t output = AddSoftmax(draft, input);
  draft.MaySpoil("bad_beta", [](Draft& d) {
    d.last_operator().options.fields[0] = d.choices.Pick({-1.0F, NAN, INFINITY});
  });
  draft.MaySpoil("scalar", [=](Draft& d) { d[input].shape = {}; });
  if (kind.is_quantized())
    draft.MaySpoil("output_scale", [=](Draft& d) { d[output].scales[0] *= 2; });
}

}  // namespace

int32_t AddMean(Draft& draft, int32_t input) {
  Choices& choices = draft.choices;
  const int32_t rank = draft[input].rank();
  Dims axes(rank == 0 ? 0 : choices.Flip() ? 1 : choices.Between(0, rank + 1));
  for (int32_t& axis : axes) axis = SpellAxis(choices, choices.Below(rank), rank);
  if (rank == 4 && choices.OneIn(3)) axes = {1, 2};
  const Type type = draft[input].type;
  Use use = {operators::kMean,
             {input, draft.IndexList(axes, Role::kConstant)},
             {27, {uint8_t{choices.Flip()}}}};
  // The mean of nothing is a stored 0, not a real one.
  if (draft[input].size() == 0) use.steps_from_real = nullptr;
  return draft.ApplyCalibrated(use, type);
}

int32_t AddSoftmax(Draft& draft, int32_t input) {
  Choices& choices = draft.choices;
  const Type type = draft[input].type;
  const double length = draft[input].shape.back();
  Use use = {operators::kSoftmax, {input}, {9, {choices.OneIn(4) ? choices.Scale(-3, 2) : 1.0F}}};
  Value kind = Kind(type);
  if (type == Type::kInt8) {
    kind =
        choices.OneIn(5) ? Kind(Type::kInt16, 0x1p-16F, INT16_MIN) : Kind(type, 0x1p-8F, INT8_MIN);
    // Each term of the sum is rounded to 2^-19.
    use.steps_from_real = [=](double scale) { return 1 + length * 0x1p-20 / scale; };
  } else if (type == Type::kInt16) {
    kind = Kind(type, 0x1p-15F, 0);
    // TFLM's table stops at e^-10, so each term of the sum is off by up to two steps.
    use.steps_from_real = [=](double) { return 8 + 2 * length; };
  }
  return draft.Apply(use, kind);
}

const Generator kMean = {500, GenerateMean, VersionByType<2, 3>};
const Generator kSoftmax = {400, GenerateSoftmax, VersionByType<2, 3>};

}  // namespace etalon::generators
