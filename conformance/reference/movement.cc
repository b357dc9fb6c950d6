#include "conformance/reference/movement.h"

#include <algorithm>
#include <set>

#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

Dims DistinctAxes(const Value& list, int32_t rank) {
  Dims axes;
  for (const int64_t axis : IndexList(list)) axes.push_back(Axis(axis, rank));
  Require(std::set<int32_t>(axes.begin(), axes.end()).size() == axes.size(), "an axis comes twice");
  return axes;
}

// The checks that both directions share.
struct Blocks {
  explicit Blocks(const Call& call) : sizes(IndexList(call[1])), margins(IndexList(call[2])) {
    call.RequireInputs(3, 3);
    RequireInScope(call[0].rank() == 3 || call[0].rank() == 4, "rank is not 3 or 4");
    Require(sizes.size() == call[0].shape.size() - 2 && margins.size() == 2 * sizes.size(),
            "the lists do not match the rank");
    for (const int64_t margin : margins) Require(margin >= 0, "negative margin");
    for (const int64_t size : sizes) {
      Require(size >= 1, "block size is not positive");
      area = std::min<int64_t>(area * size, INT32_MAX);
    }
  }

  std::vector<int64_t> sizes;
  std::vector<int64_t> margins;
  int64_t area = 1;
};

}  // namespace

void RequireSameType(const Value& input, const Value& output) {
  RequireType(input, {input.type});
  RequireType(output, {input.type});
}

void Move(const Call& call, const std::vector<int64_t>& shape, Value& output,
          const std::function<bool(Dims& position)>& source) {
  const Value& input = call[0];
  RequireSameType(input, output);
  output.Allocate(shape);
  const bool fixed = std::all_of(call.inputs.begin() + 1, call.inputs.end(), [](const Value* list) {
    return list == nullptr || list->is_constant;
  });
  RequireInScope(fixed || call.stored_shape == nullptr || *call.stored_shape == output.shape,
                 "run-time inputs contradict the stored shape");
  const int32_t width = ElementBytes(input.type);
  ForEachPosition(output.shape, [&](int64_t at, Dims position) {
    if (source(position)) {
      input.bytes.copy(&output.bytes[at * width], width, FlatIndex(input.shape, position) * width);
    } else {
      output.SetInteger(at, output.is_quantized() ? output.zero_point : input.zero_point);
    }
  });
}

void Transpose(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const Dims order = DistinctAxes(call[1], call[0].rank());
  Require(order.size() == call[0].shape.size(), "the permutation does not match the rank");
  std::vector<int64_t> shape;
  for (const int32_t axis : order) shape.push_back(call[0].shape[axis]);
  Move(call, shape, output, [&](Dims& position) {
    const Dims to = position;
    for (size_t axis = 0; axis < order.size(); ++axis) position[order[axis]] = to[axis];
    return true;
  });
}

void ReverseV2(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const Dims& shape = call[0].shape;
  const Dims axes = DistinctAxes(call[1], call[0].rank());
  // The shape never depends on the axes.
  Move({call.inputs, call.options}, {shape.begin(), shape.end()}, output, [&](Dims& position) {
    for (const int32_t axis : axes) position[axis] = shape[axis] - 1 - position[axis];
    return true;
  });
}

void BatchToSpaceNd(const Call& call, Value& output) {
  const Blocks blocks(call);
  std::vector<int64_t> shape(call[0].shape.begin(), call[0].shape.end());
  Require(shape[0] % blocks.area == 0, "the block does not divide the batch");
  shape[0] /= blocks.area;
  for (size_t i = 0; i < blocks.sizes.size(); ++i) {
    shape[i + 1] =
        shape[i + 1] * blocks.sizes[i] - blocks.margins[2 * i] - blocks.margins[2 * i + 1];
  }
  Move(call, shape, output, [&](Dims& position) {
    int64_t offset = 0;
    for (size_t i = 0; i < blocks.sizes.size(); ++i) {
      const int64_t uncropped = position[i + 1] + blocks.margins[2 * i];
      offset = offset * blocks.sizes[i] + uncropped % blocks.sizes[i];
      position[i + 1] = uncropped / blocks.sizes[i];
    }
    position[0] += offset * shape[0];
    return true;
  });
}

void SpaceToBatchNd(const Call& call, Value& output) {
  const Blocks blocks(call);
  const Dims& space = call[0].shape;
  std::vector<int64_t> shape(space.begin(), space.end());
  shape[0] *= blocks.area;
  for (size_t i = 0; i < blocks.sizes.size(); ++i) {
    const int64_t padded = space[i + 1] + blocks.margins[2 * i] + blocks.margins[2 * i + 1];
    Require(padded % blocks.sizes[i] == 0, "the block does not divide the padded size");
    shape[i + 1] = padded / blocks.sizes[i];
  }
  Move(call, shape, output, [&](Dims& position) {
    int64_t offset = position[0] / space[0];
    position[0] %= space[0];
    for (size_t i = blocks.sizes.size(); i-- > 0; offset /= blocks.sizes[i]) {
      const int64_t at =
          position[i + 1] * blocks.sizes[i] + offset % blocks.sizes[i] - blocks.margins[2 * i];
      if (at < 0 || at >= space[i + 1]) return false;
      position[i + 1] = at;
    }
    return true;
  });
}

}  // namespace etalon::reference
