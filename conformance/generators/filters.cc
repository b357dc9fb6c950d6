// Operators with weights and a bias.
#include <algorithm>
#include <cmath>

#include "conformance/generators/windows.h"
#include "conformance/reference/arithmetic.h"

namespace etalon::generators {
namespace {

Role DrawFilterRole(Choices& choices) { return choices.OneIn(15) ? Role::kInput : Role::kConstant; }

Value DrawWeightKind(Choices& choices, int32_t channels, int32_t channel_axis) {
  Value kind = Kind(Type::kInt8, choices.Scale(-10, -5), 0);
  if (channels < 2 || choices.OneIn(4)) return kind;
  kind.channel_axis = channel_axis;
  // Trained models have dead channels, whose scales are tiny.
  const bool has_dead = choices.OneIn(4);
  while (kind.scales.size() < static_cast<size_t>(channels)) {
    kind.scales.push_back(kind.scale() * (has_dead && choices.OneIn(4) ? choices.Scale(-30, -8)
                                                                       : choices.Scale(-2, 1)));
  }
  return kind;
}

int32_t DrawBias(Draft& draft, const Value& input, const Value& weights, int32_t channels,
                 bool may_be_narrow) {
  Choices& choices = draft.choices;
  if (!input.is_quantized()) return draft.Drawn(input, {channels}, DrawFilterRole(choices));
  Value bias =
      Kind(input.type == Type::kInt8 || (may_be_narrow && choices.OneIn(3)) ? Type::kInt32
                                                                            : Type::kInt64);
  for (const float scale : weights.scales) bias.scales.push_back(input.scale() * scale);
  bias.Resize({channels});
  // An int64 bias saturates beyond 63 bits.
  const int32_t full = bias.type == Type::kInt32 ? 32 : 63;
  const int32_t bits = choices.OneIn(12) ? choices.Between(30, full)
                                         : 8 * ElementBytes(input.type) + choices.Between(4, 9);
  Random random(choices.Below(1 << 16));
  for (int32_t i = 0; i < channels; ++i)
    bias.SetInteger(i, static_cast<int64_t>(random.Next()) >> (64 - bits));
  // Then the products carry the sum past 32 bits.
  if (bias.type == Type::kInt32 && channels > 0 && choices.OneIn(25))
    bias.SetInteger(choices.Below(channels), choices.Pick({INT32_MAX, INT32_MIN}));
  // Converters saturate the bias of a dead channel near 2^30.
  for (size_t i = 1; i < weights.scales.size() && bias.type == Type::kInt32; ++i) {
    if (weights.scales[i] < weights.scale() / 4096)
      bias.SetInteger(i, (random.Next() % 2 == 0 ? 1 : -1) * ((1 << 30) - 1));
  }
  return draft.Tensor(bias, DrawFilterRole(choices));
}

// `use` has only input 0 so far.
int32_t ApplyFilter(Draft& draft, Use use, const Dims& shape, int32_t channel_axis, Data data) {
  Choices& choices = draft.choices;
  const Value input = draft[use.inputs[0]];
  const int32_t channels = shape[channel_axis];
  Value kind =
      input.is_quantized() ? DrawWeightKind(choices, channels, channel_axis) : Kind(input.type);
  if (shape.size() == 2 && input.type == Type::kInt8 && kind.scales.size() == 1 && choices.OneIn(3))
    kind.zero_point = choices.ZeroPoint(Type::kInt8);
  const int32_t weights = draft.Drawn(kind, shape, DrawFilterRole(choices), data);
  use.inputs.push_back(weights);
  double largest_bias = 0;
  if (!choices.OneIn(6) || draft.avoids_corners) {
    // TFLM takes only int64 for the int16 depthwise bias.
    const int32_t bias = DrawBias(draft, input, kind, channels, channel_axis == 0);
    use.inputs.push_back(bias);
    for (const double value : draft[bias].Numbers())
      largest_bias = std::max(largest_bias, std::abs(value));
    // The converter never names a type that the bias does not have.
    if (draft[bias].type == Type::kInt64 && channel_axis == 0)
      use.options.fields.back() = uint8_t{0};
    draft.MaySpoil("bias_length", [=](Draft& d) {
      d[bias].shape = {channels + 1};
      d[bias].scales.resize(std::min<size_t>(d[bias].scales.size(), 1));
    });
    draft.MaySpoil("bias_type", [=](Draft& d) { d[bias].type = Type::kInt16; });
  } else if (choices.OneIn(3)) {
    use.inputs.push_back(-1);
  }
  if (input.is_quantized()) {
    use.steps_from_real = [=](double scale) {
      double worst = 1;
      for (const float weight_scale : kind.scales) {
        const double sum_scale = double{input.scale()} * weight_scale;
        // The bias's own scale is that one rounded to a float.
        worst = std::max(worst, kWideSumSteps + largest_bias * 0x1p-24 * sum_scale / scale);
      }
      return worst;
    };
    draft.MaySpoil("weight_scale", [=](Draft& d) { d[weights].scales.back() = 0; });
    draft.MaySpoil("scale_count", [=](Draft& d) {
      d[weights].scales.resize(channels + 2, 1);
      d[weights].channel_axis = channel_axis;
    });
    if (shape.size() == 4)
      draft.MaySpoil("weight_zero_point", [=](Draft& d) { d[weights].zero_point = 3; });
  } else {
    draft.MaySpoil("dynamic_range", [=](Draft& d) {
      d[weights].type = Type::kInt8;
      d[weights].scales = {0.5};
    });
  }
  draft.MaySpoil("weight_rank", [=](Draft& d) { d[weights].shape.push_back(1); });
  return draft.ApplyCalibrated(use, input.type);
}

uint8_t DrawBiasType(Choices& choices, Type input) {
  return static_cast<uint8_t>(input == Type::kInt16 && choices.OneIn(3) ? Type::kInt32
                                                                        : Type::kFloat32);
}

Data DrawSumData(Choices& choices) { return choices.OneIn(6) ? Data::kExtreme : Data::kOrdinary; }

void GenerateConv(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  const Data data = DrawSumData(choices);
  const Dims shape = choices.OneIn(8) ? DrawImage(choices, 200, 700) : DrawImage(choices, 24, 900);
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput, data);
  AddConv(draft, input,
          choices.Size(std::clamp<int64_t>(12000 / (ElementCount(shape) + 100), 2, 80)), data);
  OfferWindowFaults(draft);
  draft.MaySpoil("zero_dilation", [](Draft& d) { d.last_operator().options.fields[4] = 0; });
  draft.MaySpoil("channels_differ",
                 [=](Draft& d) { d[d.last_operator().inputs[1]].shape[3] = shape[3] + 1; });
}

void GenerateDepthwiseConv(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  const Data data = DrawSumData(choices);
  Dims shape = DrawImage(choices, choices.OneIn(10) ? 300 : 40, 1500);
  // More taps than int16 sums hold in 32 bits.
  if (choices.OneIn(20))
    shape = choices.Flip() ? Dims{1, 25, 24, choices.Size(9)} : Dims{1, 2, 530, choices.Size(3)};
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput, data);
  AddDepthwiseConv(draft, input, data);
  OfferWindowFaults(draft);
  const int32_t weights = draft.last_operator().inputs[1];
  draft.MaySpoil("several_filters", [=](Draft& d) { d[weights].shape[0] = 2; });
  draft.MaySpoil("channels_differ", [=](Draft& d) { d[input].shape[3] = d[weights].shape[3] + 1; });
}

void GenerateFullyConnected(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  const Data data = DrawSumData(choices);
  const int32_t depth = choices.OneIn(6) ? choices.Between(500, 1400) : choices.Size(130);
  Dims shape =
      choices.Flip() ? Dims{1} : choices.Shape(choices.Between(0, 3), depth > 130 ? 4 : 20);
  shape.push_back(depth);
  const int32_t input = draft.Drawn(DrawKind(choices, type), shape, Role::kInput, data);
  AddFullyConnected(draft, input, choices.Size(std::min(8000 / depth, 300)), data);
  draft.MaySpoil("depths_differ", [=](Draft& d) {
    d[input].shape = {d[d.last_operator().inputs[1]].shape[1] * 2 + 1},
    d.last_operator().options.fields[2] = uint8_t{1};
  });
  draft.MaySpoil("shuffled_weights",
                 [](Draft& d) { d.last_operator().options.fields[1] = uint8_t{1}; });
}

int32_t ConvVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{output.type == Type::kInt16 && call.options.Byte(6) != 0, 8},
                       {call[0].shape[3] != call[1].shape[3], 6},
                       {output.type == Type::kInt8, 3}});
}

int32_t DepthwiseConvVersion(const reference::Call& call, const Value& output) {
  return FirstVersion(
      {{output.type == Type::kInt8, 3}, {call.options.Int(5) != 1 || call.options.Int(6) != 1, 2}});
}

int32_t FullyConnectedVersion(const reference::Call& call, const Value& output) {
  return FirstVersion({{output.type == Type::kInt16 && call.options.Byte(4) != 0, 11},
                       {call.inputs.size() == 2, 6},
                       {call.options.Flag(2), 5},
                       {output.type == Type::kInt8, 4}});
}

}  // namespace

int32_t AddConv(Draft& draft, int32_t input, int32_t channels, Data data) {
  Choices& choices = draft.choices;
  const Dims shape = draft[input].shape;
  const Type type = draft[input].type;
  const WindowChoice window = DrawWindow(draft, shape, true);
  int32_t groups = choices.OneIn(4) ? choices.Between(2, 6) : 1;
  while (shape[3] % groups != 0) --groups;
  const OptionsSpec options = {
      1,
      {window.padding, window.stride[1], window.stride[0], DrawActivation(choices),
       window.dilation[1], window.dilation[0], DrawBiasType(choices, type)}};
  return ApplyFilter(draft, {operators::kConv2D, {input}, options},
                     {(channels + groups - 1) / groups * groups, window.size[0], window.size[1],
                      shape[3] / groups},
                     0, data);
}

int32_t AddDepthwiseConv(Draft& draft, int32_t input, Data data) {
  Choices& choices = draft.choices;
  const Dims shape = draft[input].shape;
  WindowChoice window = DrawWindow(draft, shape, true);
  if (shape[1] * shape[2] > 512)
    window = {1, {shape[1] - choices.Below(2), shape[2] - choices.Below(3)}, {1, 1}, {1, 1}};
  const int32_t multiplier = shape[3] <= 16 && choices.OneIn(3) ? choices.Pick({2, 3, 4, 8}) : 1;
  const OptionsSpec options = {2,
                               {window.padding, window.stride[1], window.stride[0], multiplier,
                                DrawActivation(choices), window.dilation[1], window.dilation[0]}};
  return ApplyFilter(draft, {operators::kDepthwiseConv2D, {input}, options},
                     {1, window.size[0], window.size[1], shape[3] * multiplier}, 3, data);
}

int32_t AddFullyConnected(Draft& draft, int32_t input, int32_t channels, Data data) {
  Choices& choices = draft.choices;
  const Dims shape = draft[input].shape;
  const Type type = draft[input].type;
  const bool keep_num_dims = choices.Flip();
  // Without keep_num_dims, the depth may span several axes.
  const bool spans = !keep_num_dims && shape.size() > 2 && shape.end()[-2] > 0 &&
                     shape.end()[-2] * shape.back() < 200 && choices.Flip();
  const OptionsSpec options = {8,
                               {DrawActivation(choices), uint8_t{0}, uint8_t{keep_num_dims},
                                uint8_t{0}, DrawBiasType(choices, type)}};
  return ApplyFilter(draft, {operators::kFullyConnected, {input}, options},
                     {channels, shape.back() * (spans ? shape.end()[-2] : 1)}, 0, data);
}

const Generator kConv2D = {900, GenerateConv, ConvVersion};
const Generator kDepthwiseConv2D = {700, GenerateDepthwiseConv, DepthwiseConvVersion};
const Generator kFullyConnected = {600, GenerateFullyConnected, FullyConnectedVersion};

}  // namespace etalon::generators
