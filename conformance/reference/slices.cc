// Operators that cut tensors, pad them or join them.
#include <algorithm>

#include "conformance/reference/movement.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

// The indices that Python's begin:end:step picks from a list of `size`.
Dims Pick(int64_t size, const int64_t* begin, const int64_t* end, bool end_is_offset,
          int64_t step) {
  const auto resolve = [&](int64_t index) {
    return std::clamp(index < 0 ? index + size : index, step > 0 ? int64_t{0} : -1,
                      step > 0 ? size : size - 1);
  };
  int64_t at = begin != nullptr ? resolve(*begin) : step > 0 ? 0 : size - 1;
  const int64_t stop = end != nullptr ? resolve(*end + (end_is_offset ? at : 0))
                       : step > 0     ? size
                                      : -1;
  Dims indices;
  for (; step > 0 ? at < stop : at > stop; at += step) indices.push_back(at);
  return indices;
}

// `parts` are the inputs' shapes as they are joined.
void Join(const Call& call, const std::vector<Dims>& parts, int32_t axis, Value& output) {
  std::vector<int64_t> shape(parts[0].begin(), parts[0].end());
  shape[axis] = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    RequireSameType(call[i], output);
    RequireInScope(call[i].scales == output.scales && call[i].zero_point == output.zero_point,
                   "quantization differs");
    Require(parts[i].size() == shape.size(), "ranks differ");
    for (size_t other = 0; other < shape.size(); ++other) {
      Require(other == static_cast<size_t>(axis) || parts[i][other] == shape[other],
              "shapes differ");
    }
    shape[axis] += parts[i][axis];
  }
  output.Allocate(shape);
  const int32_t width = ElementBytes(output.type);
  ForEachPosition(output.shape, [&](int64_t at, Dims position) {
    size_t i = 0;
    while (position[axis] >= parts[i][axis]) position[axis] -= parts[i++][axis];
    call[i].bytes.copy(&output.bytes[at * width], width, FlatIndex(parts[i], position) * width);
  });
}

}  // namespace

void Pad(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const Dims& input = call[0].shape;
  const std::vector<int64_t> cells = IndexList(call[1]);
  Require(cells.size() == 2 * input.size(), "the paddings do not match the rank");
  for (const int64_t count : cells) Require(count >= 0, "negative padding");
  std::vector<int64_t> shape(input.size());
  for (size_t axis = 0; axis < input.size(); ++axis)
    shape[axis] = cells[2 * axis] + input[axis] + cells[2 * axis + 1];
  Move(call, shape, output, [&](Dims& position) {
    for (size_t axis = 0; axis < input.size(); ++axis) {
      position[axis] -= cells[2 * axis];
      if (position[axis] < 0 || position[axis] >= input[axis]) return false;
    }
    return true;
  });
}

void StridedSlice(const Call& call, Value& output) {
  call.RequireInputs(4, 4);
  const Dims& input = call[0].shape;
  const std::vector<int64_t> begin = ConstantList(call[1]);
  const std::vector<int64_t> end = ConstantList(call[2]);
  const std::vector<int64_t> strides = ConstantList(call[3]);
  Require(begin.size() == end.size() && begin.size() == strides.size(),
          "the lists differ in length");
  enum Mask { kBegin, kEnd, kEllipsis, kNewAxis, kShrink };
  const auto has = [&](Mask mask, size_t entry) {
    return (call.options.Int(mask) >> entry & 1) != 0;
  };
  size_t indexed = 0;
  size_t ellipses = 0;
  for (size_t i = 0; i < begin.size(); ++i) {
    if (has(kEllipsis, i)) ++ellipses;
    if (!has(kEllipsis, i) && !has(kNewAxis, i)) ++indexed;
  }
  Require(ellipses <= 1 && indexed <= input.size(), "too many entries");

  std::vector<Dims> picks;  // For each axis of the input.
  std::vector<int64_t> shape;
  const auto take_whole = [&](size_t axes) {
    for (; axes > 0; --axes)
      shape.push_back(
          picks.emplace_back(Pick(input[picks.size()], nullptr, nullptr, false, 1)).size());
  };
  for (size_t i = 0; i < begin.size(); ++i) {
    if (has(kEllipsis, i)) {
      take_whole(input.size() - indexed);
    } else if (has(kNewAxis, i)) {
      shape.push_back(1);
    } else if (Require(strides[i] != 0, "zero stride"); has(kShrink, i)) {
      picks.push_back({Axis(has(kBegin, i) ? 0 : begin[i], input[picks.size()])});
    } else {
      picks.push_back(Pick(input[picks.size()], has(kBegin, i) ? nullptr : &begin[i],
                           has(kEnd, i) ? nullptr : &end[i], call.options.Flag(5), strides[i]));
      shape.push_back(picks.back().size());
    }
  }
  take_whole(input.size() - picks.size());
  Move(call, shape, output, [&](Dims& position) {
    int64_t rest = FlatIndex(output.shape, position);
    position.resize(picks.size());
    for (size_t axis = picks.size(); axis-- > 0; rest /= picks[axis].size())
      position[axis] = picks[axis][rest % picks[axis].size()];
    return true;
  });
}

void Concatenation(const Call& call, Value& output) {
  RequireInScope(call.options.Byte(1) == 0, "fused activation");
  const int32_t axis = Axis(call.options.Int(0), call[0].rank());
  std::vector<Dims> parts(call.inputs.size());
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = call[i].shape;
  Join(call, parts, axis, output);
}

void Pack(const Call& call, Value& output) {
  Require(static_cast<size_t>(call.options.Int(0)) == call.inputs.size(), "wrong count of values");
  const int32_t axis = Axis(call.options.Int(1), call[0].rank() + 1);
  Dims part = call[0].shape;
  for (size_t i = 0; i < call.inputs.size(); ++i) Require(call[i].shape == part, "shapes differ");
  part.insert(part.begin() + axis, 1);
  Join(call, std::vector<Dims>(call.inputs.size(), part), axis, output);
}

}  // namespace etalon::reference
