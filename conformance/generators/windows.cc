#include "conformance/generators/windows.h"

#include <algorithm>

namespace etalon::generators {
namespace {

template <const Operator& kOperator>
void GeneratePool(Draft& draft) {
  Choices& choices = draft.choices;
  const Type type = DrawNetworkType(choices);
  Dims shape = DrawImage(choices, choices.OneIn(12) ? 300 : 70, 2500);
  // From 4096 taps on, an int16 average leaves the tuned loop.
  if (choices.OneIn(25))
    shape = {1, choices.Between(62, 66), choices.Between(62, 66), choices.Size(3)};
  const bool is_max = &kOperator == &operators::kMaxPool2D;
  const Data data = is_max             ? Data::kNormalFloats
                    : choices.OneIn(5) ? Data::kExtreme
                                       : Data::kOrdinary;
  const int32_t output =
      AddPool(draft, draft.Drawn(DrawKind(choices, type), shape, Role::kInput, data), kOperator);
  OfferWindowFaults(draft);
  draft.MaySpoil("empty_window", [](Draft& d) { d.last_operator().options.fields[3] = 0; });
  if (type != Type::kFloat32)
    draft.MaySpoil("scales_differ", [=](Draft& d) { d[output].scales[0] *= 2; });
}

}  // namespace

WindowChoice DrawWindow(Draft& draft, const Dims& image, bool may_dilate) {
  Choices& choices = draft.choices;
  WindowChoice window;
  const int32_t square = choices.Pick({0, 0, 3, 3, 1, 2, 5});
  const int32_t stride = choices.Pick({1, 1, 2, 0});
  bool fits = true;
  for (const int32_t size : {image[1], image[2]}) {
    window.size.push_back(square != 0 ? square : choices.Between(1, 6));
    window.stride.push_back(
        stride != 0 ? stride : choices.Pick({1, 2, 3, 4, 7, draft.avoids_corners ? 5 : INT32_MAX}));
    window.dilation.push_back(may_dilate && choices.OneIn(5) ? choices.Pick({2, 3, 9}) : 1);
    fits = fits && (window.size.back() - 1) * window.dilation.back() < size;
  }
  window.padding = fits && choices.OneIn(3);
  return window;
}

Dims DrawImage(Choices& choices, int32_t most_channels, int32_t most_elements) {
  const int32_t channels = choices.Size(most_channels);
  const int32_t images = choices.OneIn(50) ? 0 : choices.Pick({1, 1, 1, 2, 3});
  const int32_t pixels = most_elements / channels / std::max(images, 1);
  const int32_t width = choices.Size(std::min(pixels, 40));
  return {images, choices.OneIn(6) ? 1 : choices.Size(std::min(pixels / width, 12)), width,
          channels};
}

void OfferWindowFaults(Draft& draft) {
  const int32_t input = draft.last_operator().inputs[0];
  draft.MaySpoil("zero_stride",
                 [](Draft& d) { d.last_operator().options.fields[1 + d.choices.Below(2)] = 0; });
  draft.MaySpoil("unknown_padding",
                 [](Draft& d) { d.last_operator().options.fields[0] = uint8_t{2}; });
  draft.MaySpoil("not_an_image", [=](Draft& d) { d[input].shape.erase(d[input].shape.begin()); });
  draft.MaySpoil("window_too_large", [=](Draft& d) {
    d[input].shape[1] = 0;
    d.last_operator().options.fields[0] = uint8_t{1};
  });
}

int32_t AddPool(Draft& draft, int32_t input, const Operator& op) {
  Choices& choices = draft.choices;
  const Dims shape = draft[input].shape;
  WindowChoice window = DrawWindow(draft, shape, false);
  if (shape[1] > 40 || choices.OneIn(8)) window = {1, {shape[1], shape[2]}, window.stride, {}};
  return draft.Apply({op,
                      {input},
                      {5,
                       {window.padding, window.stride[1], window.stride[0], window.size[1],
                        window.size[0], DrawActivation(choices)}}});
}

const Generator kAveragePool2D = {350, GeneratePool<operators::kAveragePool2D>,
                                  VersionByType<2, 3>};
const Generator kMaxPool2D = {300, GeneratePool<operators::kMaxPool2D>, VersionByType<2, 3>};

}  // namespace etalon::generators
