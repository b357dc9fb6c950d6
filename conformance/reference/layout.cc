#include "conformance/reference/movement.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {

void Reorder(const Call& call, Value& output) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireSameType(input, output);
  const int32_t kind = call.options.Custom(0);
  Require(kind >= 0 && kind < 6, "unknown reorder");
  Require(input.rank() == (kind == 2 ? 2 : kind == 3 ? 3 : 4), "wrong rank");
  const auto padded = [&](int64_t size, int32_t option) {
    const int64_t alignment = call.options.Custom(option);
    Require(alignment >= 1 && alignment <= 1 << 20, "invalid alignment");
    return (size + alignment - 1) / alignment * alignment;
  };
  Dims logical = input.shape;
  logical.back() = call.options.Custom(1);
  Require(logical.back() >= 0 && padded(logical.back(), 2) == input.shape.back(),
          "wrong padded size");

  // Rearranges a shape or a position; `features` stands for the three axes that flatten into one.
  const auto arrange = [&](const Dims& p, int32_t features) -> Dims {
    switch (kind) {
      case 0:
        return {p[0], p[2], p[3], p[1]};
      case 1:
        return {p[0], p[3], p[1], p[2]};
      case 2:
        return {p[1], p[0]};
      case 3:
        return {p[0], p[2], p[1]};
      case 4:
        return {p[0], features};
      default:
        return {features, p[0]};
    }
  };
  const Dims feature_axes(logical.begin() + 1, logical.end());
  Dims shape = arrange(logical, ElementCount(feature_axes));
  shape.back() = padded(shape.back(), 3);
  output.Allocate(shape);
  const int32_t width = ElementBytes(input.type);
  ForEachPosition(logical, [&](int64_t /*index*/, const Dims& position) {
    const int64_t to = FlatIndex(shape, arrange(position, FlatIndex(feature_axes, position)));
    input.bytes.copy(&output.bytes[to * width], width, FlatIndex(input.shape, position) * width);
  });
}

}  // namespace etalon::reference
