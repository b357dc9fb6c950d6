#include "conformance/reference/window.h"

#include <algorithm>

namespace etalon::reference {

Window::Window(const Call& call, int64_t height, int64_t width, int64_t dilation_height,
               int64_t dilation_width)
    : input_(call[0].shape),
      axes_{{height, call.options.Int(2), dilation_height},
            {width, call.options.Int(1), dilation_width}} {
  Require(input_.size() == 4, "the input is not an image");
  Require(call.options.Byte(0) <= 1, "unknown padding");
  const bool valid = call.options.Byte(0) == 1;
  for (int i = 0; i < 2; ++i) {
    Axis& axis = axes_[i];
    Require(axis.taps >= 1 && axis.stride >= 1 && axis.dilation >= 1, "a size is not positive");
    const int64_t size = input_[i + 1];
    const int64_t span = (axis.taps - 1) * axis.dilation + 1;
    Require(span <= 1 << 24 && (!valid || span <= size), "the window is too large");
    axis.outputs = (size + axis.stride - (valid ? span : 1)) / axis.stride;
    axis.padding = std::max<int64_t>((axis.outputs - 1) * axis.stride + span - size, 0) / 2;
  }
}

void Window::ForEachTap(const Dims& output_position,
                        const std::function<void(int64_t, int64_t)>& visit) const {
  const auto input_at = [&](int i, int64_t tap) {
    return output_position[i + 1] * axes_[i].stride - axes_[i].padding + tap * axes_[i].dilation;
  };
  const auto first_inside = [&](int i) {
    return (std::max<int64_t>(-input_at(i, 0), 0) + axes_[i].dilation - 1) / axes_[i].dilation;
  };
  const auto is_inside = [&](int i, int64_t tap) {
    return tap < axes_[i].taps && input_at(i, tap) < input_[i + 1];
  };
  for (int64_t row = first_inside(0); is_inside(0, row); ++row) {
    for (int64_t column = first_inside(1); is_inside(1, column); ++column) {
      visit(row * axes_[1].taps + column,
            (output_position[0] * int64_t{input_[1]} + input_at(0, row)) * input_[2] +
                input_at(1, column));
    }
  }
}

}  // namespace etalon::reference
