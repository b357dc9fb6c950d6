#ifndef CONFORMANCE_REFERENCE_WINDOW_H_
#define CONFORMANCE_REFERENCE_WINDOW_H_

#include <cstdint>
#include <functional>

#include "conformance/reference/value.h"

namespace etalon::reference {

// A window sliding over an NHWC image. Options 0 to 2 are its padding and strides.
class Window {
 public:
  Window(const Call& call, int64_t height, int64_t width, int64_t dilation_height = 1,
         int64_t dilation_width = 1);

  std::vector<int64_t> OutputShape(int64_t channels) const {
    return {input_[0], axes_[0].outputs, axes_[1].outputs, channels};
  }

  // Calls visit(index of the tap, index of its pixel) for each tap inside the image.
  void ForEachTap(const Dims& output_position,
                  const std::function<void(int64_t, int64_t)>& visit) const;

 private:
  struct Axis {
    int64_t taps;
    int64_t stride;
    int64_t dilation;
    int64_t outputs = 0;
    int64_t padding = 0;
  };

  Dims input_;
  Axis axes_[2];
};

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_WINDOW_H_
