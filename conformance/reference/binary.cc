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
  Require(!output.is_quantized() || ElementBytes(output.type) <= 2, "quantized wide integers");
}

}  // namespace

void Add(const Call& call, Value& output) {
  RequireBinary(
      call, output,
      {Type::kFloat32, Type::kInt8, Type::kUint8, Type::kInt16, Type::kInt32, Type::kInt64});
  const Value& a = call[0];
  const Value& b = call[1];
  const Writer write(output, call.options.Byte(0));
  if (IsFloat(a.type)) {
    return ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
      const double sum = a.Number(i) + b.Number(j);
      for (const double value : {a.Number(i), b.Number(j), sum}) AllowFlushing(output, value);
      write.Number(at, sum);
    });
  }
  if (!a.is_quantized()) {
    return ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
      write.Wrapping(at, Wide{a.Integer(i)} + b.Integer(j));
    });
  }
  const int64_t one = a.type == Type::kInt16 ? 1 << 15 : 1 << 20;
  const double common = 2.0 * std::max(a.scale(), b.scale());
  const Scale scale_a(a.scale() / common);
  const Scale scale_b(b.scale() / common);
  const Scale scale_sum(common / (static_cast<double>(one) * output.scale()));
  ForEachPair(call, output, [&](int64_t at, int64_t i, int64_t j) {
    write.Quantized(
        at, scale_sum.RoundingTwice(scale_a.RoundingTwice((a.Integer(i) - a.zero_point) * one) +
                                    scale_b.RoundingTwice((b.Integer(j) - b.zero_point) * one)));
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
