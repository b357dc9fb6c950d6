#include <cmath>

#include "conformance/reference/arithmetic.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {

void BatchMatMul(const Call& call, Value& output) {
  call.RequireInputs(2, 2);
  const Value& left = call[0];
  const Value& right = call[1];
  RequireType(left, {Type::kFloat32, Type::kInt8, Type::kInt16});
  for (const Value* value : {&left, &right, &std::as_const(output)}) {
    RequireAlike(*value, left);
    RequireQuantizedIfNarrow(*value);
  }
  Require(left.rank() >= 2 && right.rank() >= 2, "an input is not a matrix");
  const bool adj_x = call.options.Flag(0);
  const bool adj_y = call.options.Flag(1);
  const int32_t rows = left.shape.end()[adj_x ? -1 : -2];
  const int32_t depth = left.shape.end()[adj_x ? -2 : -1];
  const int32_t columns = right.shape.end()[adj_y ? -2 : -1];
  Require(right.shape.end()[adj_y ? -1 : -2] == depth, "depths differ");
  const Dims left_batches(left.shape.begin(), left.shape.end() - 2);
  const Dims right_batches(right.shape.begin(), right.shape.end() - 2);
  Dims shape = BroadcastShape(left_batches, right_batches);
  shape.insert(shape.end(), {rows, columns});
  output.Allocate(shape);

  // Doubles hold the integers too, exactly.
  const std::vector<double> a = left.Numbers();
  const std::vector<double> b = right.Numbers();
  const Writer write(output);
  ForEachPosition(shape, [&](int64_t at, const Dims& position) {
    const Dims batch(position.begin(), position.end() - 2);
    const int64_t row = position.end()[-2];
    const int64_t column = position.back();
    const int64_t a_matrix = FlatIndex(left_batches, batch) * rows * depth;
    const int64_t b_matrix = FlatIndex(right_batches, batch) * columns * depth;
    long double sum = 0;
    double magnitude = 0;
    for (int64_t k = 0; k < depth; ++k) {
      const double product =
          (a[a_matrix + (adj_x ? k * rows + row : row * depth + k)] - left.zero_point) *
          (b[b_matrix + (adj_y ? column * depth + k : k * columns + column)] - right.zero_point);
      sum += product;
      magnitude += std::abs(product);
    }
    if (IsFloat(left.type)) {
      AllowRoundings(output, depth + 1, magnitude);
      return write.Number(at, static_cast<double>(sum));
    }
    const Scale scale = Scale::ForWideSums(Product32(left.scale(), right.scale()) / output.scale());
    const auto total = static_cast<int64_t>(sum);
    write.Quantized(
        at, left.type == Type::kInt16 ? scale.RoundingOnce(total) : scale.RoundingTwice(total));
  });
}

}  // namespace etalon::reference
