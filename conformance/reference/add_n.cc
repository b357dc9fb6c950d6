#include <cmath>

#include "conformance/reference/arithmetic.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {

void AddN(const Call& call, Value& output) {
  call.RequireInputs(2, SIZE_MAX);
  RequireInScope(call.inputs.size() <= 1 << 16, "too many inputs");
  const Value& first = call[0];
  RequireType(first, {Type::kFloat32, Type::kInt8, Type::kInt32});
  RequireQuantizedIfNarrow(first);
  RequireAlike(output, first);
  for (size_t i = 1; i < call.inputs.size(); ++i) {
    RequireAlike(call[i], first);
    Require(call[i].shape == first.shape, "shapes differ");
    RequireInScope(call[i].scales == first.scales && call[i].zero_point == first.zero_point,
                   "quantization differs");
  }
  output.Allocate(first.shape);
  const Writer write(output);
  for (int64_t at = 0; at < output.size(); ++at) {
    if (IsFloat(first.type)) {
      double sum = 0;
      double magnitude = 0;
      for (const Value* input : call.inputs) {
        sum += input->Number(at);
        magnitude += std::abs(input->Number(at));
      }
      AllowRoundings(output, static_cast<int64_t>(call.inputs.size()), magnitude);
      write.Number(at, sum);
    } else if (first.is_quantized()) {
      constexpr int64_t kOne = 1 << 20;
      Wide sum = 0;
      for (const Value* input : call.inputs) {
        sum += Scale(0.5).RoundingTwice((input->Integer(at) - first.zero_point) * kOne);
      }
      write.Quantized(
          at, Scale(2.0 * first.scale() / (double{kOne} * output.scale())).RoundingTwice(sum));
    } else {
      Wide sum = 0;
      for (const Value* input : call.inputs) sum += input->Integer(at);
      write.Wrapping(at, sum);
    }
  }
}

}  // namespace etalon::reference
