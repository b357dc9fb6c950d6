// Pooling and MEAN.
#include <algorithm>
#include <cmath>

#include "conformance/reference/arithmetic.h"
#include "conformance/reference/operators.h"
#include "conformance/reference/window.h"

namespace etalon::reference {
namespace {

// Writes reduce(the stored values in the window) for each output.
void Pool(const Call& call, Value& output,
          const std::function<double(const std::vector<double>&)>& reduce) {
  call.RequireInputs(1, 1);
  const Value& input = call[0];
  RequireUnary(call, output, {Type::kFloat32, Type::kInt8, Type::kInt16});
  RequireInScope(!input.is_quantized() || (std::abs(input.scale() - output.scale()) <= 1e-6 &&
                                           input.zero_point == output.zero_point),
                 "quantization differs");
  const Window window(call, call.options.Int(4), call.options.Int(3));
  const int64_t channels = input.shape[3];
  output.Allocate(window.OutputShape(channels));
  const Writer write(output, call.options.Byte(5));
  ForEachPosition(output.shape, [&](int64_t at, const Dims& position) {
    std::vector<double> values;
    window.ForEachTap(position, [&](int64_t /*tap*/, int64_t pixel) {
      values.push_back(input.Number(pixel * channels + position[3]));
    });
    const double result = reduce(values);
    IsFloat(output.type) ? write.Number(at, result)
                         : write.Quantized(at, std::llround(result) - output.zero_point);
  });
}

double Average(const std::vector<double>& values, Value& output) {
  double sum = 0;
  double magnitude = 0;
  for (const double value : values) {
    sum += value;
    magnitude += std::abs(value);
  }
  const auto count = static_cast<int64_t>(values.size());
  if (IsFloat(output.type)) AllowRoundings(output, count + 2, magnitude / count);
  return sum / count;
}

}  // namespace

void AveragePool2D(const Call& call, Value& output) {
  Pool(call, output, [&](const std::vector<double>& values) { return Average(values, output); });
}

void MaxPool2D(const Call& call, Value& output) {
  Pool(call, output, [&](const std::vector<double>& values) {
    double largest = -INFINITY;
    for (const double value : values) largest = std::max(largest, value);
    AllowFlushing(output, largest);
    return largest;
  });
}

void Mean(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const Value& input = call[0];
  RequireUnary(call, output, {Type::kFloat32, Type::kInt8, Type::kInt16});
  std::vector<bool> reduced(input.rank());
  for (const int64_t axis : ConstantList(call[1])) reduced[Axis(axis, input.rank())] = true;
  Dims kept = input.shape;
  Dims shape;
  for (int32_t axis = 0; axis < input.rank(); ++axis) {
    if (reduced[axis]) kept[axis] = 1;
    if (call.options.Flag(0) || !reduced[axis]) shape.push_back(kept[axis]);
  }
  output.Allocate(shape);
  if (input.size() == 0) return;

  std::vector<std::vector<double>> groups(output.size());
  ForEachPosition(input.shape, [&](int64_t i, const Dims& position) {
    groups[FlatIndex(kept, position)].push_back(input.Number(i));
  });
  const Writer write(output);
  for (size_t at = 0; at < groups.size(); ++at) {
    if (IsFloat(output.type)) {
      write.Number(at, Average(groups[at], output));
      continue;
    }
    const auto count = static_cast<int64_t>(groups[at].size());
    const Scale ratio(static_cast<double>(input.scale()) / output.scale());
    const int bits = std::min(std::ilogb(count), 31 + ratio.exponent());
    Wide sum = 0;
    for (const double value : groups[at]) sum += static_cast<int64_t>(value) - input.zero_point;
    write.Quantized(
        at, Scale((ratio.mantissa() << bits) / count, ratio.exponent() - bits).RoundingTwice(sum));
  }
}

}  // namespace etalon::reference
