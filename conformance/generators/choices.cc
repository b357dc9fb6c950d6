#include "conformance/generators/choices.h"

#include <algorithm>
#include <cmath>

namespace etalon::generators {

std::string Script(std::initializer_list<uint32_t> choices) {
  return {At<char>(choices.begin()), choices.size() * sizeof(uint32_t)};
}

int32_t Choices::Below(int64_t count) {
  uint64_t bits = 0;
  if (replayed_ < script_.size()) {
    replayed_ += script_.copy(At<char>(&bits), sizeof(uint32_t), replayed_);
  } else if (random_) {
    bits = random_->Next();
  }
  const auto choice = static_cast<uint32_t>(bits % count);
  made_ += Script({choice});
  return static_cast<int32_t>(choice);
}

int32_t Choices::Size(int32_t most) {
  const size_t start = made_.size();
  const int32_t size = DrawSize(std::max(most, 1));
  // Recorded as a uniform draw, so that a lower choice is always a smaller size.
  made_.replace(start, made_.npos, Script({2, static_cast<uint32_t>(size - 1)}));
  return size;
}

int32_t Choices::DrawSize(int32_t most) {
  switch (Below(4)) {
    case 0:
      return Between(1, std::min(most, 5));
    case 1:
      return Between(1, std::min(most, 40));
    case 2:
      return Between(1, most);
    default:
      const int32_t tile = Pick({4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 1024});
      const int32_t size = tile + Pick({0, -1, 1});
      return size <= most ? size : Between((most + 1) / 2, most);
  }
}

Dims Choices::Shape(int32_t rank, int32_t most_elements) {
  Dims shape;
  for (int32_t axis = 0; axis < rank; ++axis) {
    // Leave room for the axes to come, or high ranks would be mostly ones.
    shape.push_back(Size(most_elements >> (rank - 1 - axis)));
    most_elements /= shape.back();
  }
  Shuffle(shape);
  if (rank > 0 && OneIn(40)) shape[Below(rank)] = 0;
  return shape;
}

float Choices::Scale(int32_t least_exponent, int32_t most_exponent) {
  const int32_t fraction = OneIn(4) ? 0 : Below(1 << 23);
  return std::ldexp(static_cast<float>((1 << 23) + fraction),
                    Between(least_exponent, most_exponent - 1) - 23);
}

int32_t Choices::ZeroPoint(Type type) {
  if (ElementBytes(type) != 1) return 0;
  const Range range = RangeOf(type);
  return Flip() ? Between(range.min, range.max) : Pick({0, range.min, range.max, range.min + 128});
}

}  // namespace etalon::generators
