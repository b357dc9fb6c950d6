// Operators that combine two tensors element by element.
#include <algorithm>
#include <cmath>

#include "conformance/reference/arithmetic.h"
#include "conformance/reference/operators.h"

namespace etalon::reference {
namespace {

// Calls visit(output index, index in input 0, index in input 1).
void ForEachPair(const Call& call, Value& output,
                 const std::function<void(int64_t, int64_t, int64_t)>& visit) {
  output.Allocate(BroadcastShape(call[0].shape, call[1].shape));
  ForEachPosition(output.shape, [&](int64_t index, const Dims& position) {
    visit(index, FlatIndex(call[0].shape, position), FlatIndex(call[1].shape, position));
  });
}

void RequireBinary(const Call& call, const Value& output, std::initializer_list<Type> types) {
  call.RequireInputs(2, 2);
  RequireType(call[0], types);
  RequireAlike(call[1], call[0]);
  RequireAlike(output, call[0]);
  RequireInScope(!output.is_quantized() || ElementBytes(output.type) <= 2,
                 "quantized wide integers");
}

// For floats and for integers without quantization. Returns false for quantized tensors.
template <typename Operation>
bool CombinePlainly(const Call& call, const Writer& write, Value& output, Operation operation) {
  const Value& a = call[0];
  const Value& b = call[1];
  if (a.is_quantized()) return false;
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    if (!IsFloat(a.type))
      return write.Wrapping(at, operation(Wide{a.Integer(i)}, Wide{b.Integer(j)}));
    const double x = a.Number(i);
    const double y = b.Number(j);
    const double result =
        a.is_real ? operation(x, y) : operation(static_cast<float>(x), static_cast<float>(y));
    for (const double value : {x, y, result}) AllowFlushing(output, value);
    write.Number(at, result);
  });
  return true;
}

// Both inputs on a common scale of twice the larger, after a left shift by `bits`.
class CommonScale {
 public:
  CommonScale(const Call& call, int bits, double (*ratio)(float, float))
      : call_(call),
        bits_(bits),
        larger_(std::max(call[0].scale(), call[1].scale())),
        scales_{Scale(ratio(call[0].scale(), larger_) / 2),
                Scale(ratio(call[1].scale(), larger_) / 2)} {}

  float larger() const { return larger_; }
  Wide operator()(int input, int64_t i) const {
    return scales_[input].RoundingTwice((call_[input].Integer(i) - call_[input].zero_point) *
                                        (int64_t{1} << bits_));
  }

 private:
  const Call& call_;
  int bits_;
  float larger_;
  Scale scales_[2];
};

double Ratio64(float a, float b) { return static_cast<double>(a) / b; }

void QuantizedSum(const Call& call, const Writer& write, int sign, double (*ratio)(float, float),
                  Value& output) {
  const int bits = output.type == Type::kInt16 ? 15 : 20;
  const CommonScale common(call, bits, ratio);
  const Scale scale(std::ldexp(ratio(common.larger(), output.scale()), 1 - bits));
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    write.Quantized(at, scale.RoundingTwice(common(0, i) + sign * common(1, j)));
  });
}

void RequireSymmetricBinary(const Call& call, const Value& output,
                            std::initializer_list<Type> types) {
  RequireBinary(call, output, types);
  for (const Value* value : {&call[0], &call[1], &output}) RequireQuantizedIfNarrow(*value);
}

}  // namespace

void Add(const Call& call, Value& output) {
  RequireBinary(
      call, output,
      {Type::kFloat32, Type::kInt8, Type::kUint8, Type::kInt16, Type::kInt32, Type::kInt64});
  const Writer write(output, call.options.Byte(0));
  if (CombinePlainly(call, write, output, std::plus())) return;
  QuantizedSum(call, write, 1, Ratio64, output);
}

void Sub(const Call& call, Value& output) {
  RequireBinary(call, output,
                {Type::kFloat32, Type::kInt8, Type::kInt16, Type::kInt32, Type::kInt64});
  RequireInScope(output.is_quantized() || ElementBytes(output.type) > 2,
                 "narrow integers without quantization");
  const Writer write(output, call.options.Byte(0));
  if (CombinePlainly(call, write, output, std::minus())) return;
  QuantizedSum(call, write, -1, Ratio32, output);
}

void Mul(const Call& call, Value& output) {
  RequireSymmetricBinary(call, output,
                         {Type::kFloat32, Type::kInt8, Type::kInt16, Type::kInt32, Type::kInt64});
  const Writer write(output, call.options.Byte(0));
  if (CombinePlainly(call, write, output, std::multiplies())) return;
  const Value& a = call[0];
  const Value& b = call[1];
  const Scale scale(static_cast<double>(a.scale()) * b.scale() / output.scale());
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    write.Quantized(
        at, scale.RoundingTwice((a.Integer(i) - a.zero_point) * (b.Integer(j) - b.zero_point)));
  });
}

void SquaredDifference(const Call& call, Value& output) {
  RequireSymmetricBinary(call, output, {Type::kFloat32, Type::kInt8, Type::kInt16, Type::kInt32});
  const Writer write(output);
  if (CombinePlainly(call, write, output, [](auto x, auto y) { return (x - y) * (x - y); })) return;
  const int bits = output.type == Type::kInt16 ? 0 : 7;
  const CommonScale common(call, bits, Ratio64);
  const Scale scale(
      std::ldexp(static_cast<double>(common.larger()) * common.larger(), 2 - 2 * bits) /
      output.scale());
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    const Wide difference = common(0, i) - common(1, j);
    write.Quantized(at, scale.RoundingTwice(difference * difference));
  });
}

void AddPowerOfTwo(const Call& call, Value& output) {
  RequireBinary(call, output, {Type::kInt16});
  const Value& a = call[0];
  const Value& b = call[1];
  const Writer write(output, call.options.Custom(0));
  if (a.is_real) {
    return ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
      write.Number(at, a.Number(i) + b.Number(j));
    });
  }
  for (const Value* value : {&a, &b, &std::as_const(output)}) {
    RequireQuantizedIfNarrow(*value);
    Require(std::isnormal(value->scale()) &&
                std::ldexp(1.0F, std::ilogb(value->scale())) == value->scale(),
            "a scale is not a power of two");
  }
  Require(output.scale() == std::max(a.scale(), b.scale()), "the output needs the larger scale");
  const auto rescaled = [&](const Value& input, int64_t i) {
    return DivideAwayFromZero(input.Integer(i),
                              std::min(std::ilogb(output.scale()) - std::ilogb(input.scale()), 64));
  };
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    write.Quantized(at, rescaled(a, i) + rescaled(b, j));
  });
}

}  // namespace etalon::reference
