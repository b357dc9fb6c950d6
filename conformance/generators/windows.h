// Sliding windows, for convolution and pooling.
#ifndef CONFORMANCE_GENERATORS_WINDOWS_H_
#define CONFORMANCE_GENERATORS_WINDOWS_H_

#include "conformance/generators/operators.h"

namespace etalon::generators {

// Height, then width.
struct WindowChoice {
  uint8_t padding = 0;
  Dims size;
  Dims stride;
  Dims dilation;
};

// A window that suits `image`: often taller than it, or smaller than its stride.
WindowChoice DrawWindow(Draft& draft, const Dims& image, bool may_dilate);

// An NHWC shape of about `most_elements` at most. It is often one row, or several images.
Dims DrawImage(Choices& choices, int32_t most_channels, int32_t most_elements);

// For an operator whose options begin with its padding and strides.
void OfferWindowFaults(Draft& draft);

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_WINDOWS_H_
