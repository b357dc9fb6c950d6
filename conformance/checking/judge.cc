#include "conformance/checking/judge.h"

#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"

namespace etalon {
namespace {

absl::string_view ElementBytesAt(const Array& array, int64_t index) {
  const int32_t width = ElementBytes(array.type);
  return absl::string_view(array.bytes).substr(index * width, width);
}

// A double would take neighbouring 64-bit values for equal.
long double ExactInteger(const Array& array, int64_t index) {
  const int64_t bits = array.Integer(index);
  return array.type == Type::kUint64 ? static_cast<long double>(static_cast<uint64_t>(bits)) : bits;
}

bool Agree(const Array& expected, const Array& actual, int64_t index, double tolerance) {
  if (ElementBytesAt(expected, index) == ElementBytesAt(actual, index)) return true;
  if (expected.type == Type::kComplex64) return false;
  if (!IsFloat(expected.type)) {
    return std::abs(ExactInteger(expected, index) - ExactInteger(actual, index)) <= tolerance;
  }
  const double want = expected.Number(index);
  const double got = actual.Number(index);
  return std::abs(want - got) <= tolerance || (std::isnan(want) && std::isnan(got));
}

std::string ElementText(const Array& array, int64_t index) {
  if (array.type == Type::kComplex64)
    return "bytes " + absl::BytesToHexString(ElementBytesAt(array, index));
  if (!IsFloat(array.type)) return absl::StrFormat("%.0f", ExactInteger(array, index));
  return absl::StrFormat("%.*g", array.type == Type::kFloat64 ? 17 : 9, array.Number(index));
}

Dims PositionOf(int64_t index, Dims shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    const int32_t size = std::exchange(shape[axis], index % shape[axis]);
    index /= size;
  }
  return shape;
}

// Empty if they agree.
std::string Difference(const Array& expected, const Array& actual, double tolerance) {
  if (expected.type != actual.type || expected.shape != actual.shape) {
    return absl::StrFormat("is %s, expected %s", actual.Kind(), expected.Kind());
  }
  if (expected.bytes == actual.bytes) return "";
  const int64_t size = expected.size();
  int64_t first = 0;
  int64_t count = 0;
  for (int64_t index = 0; index < size; ++index) {
    if (!Agree(expected, actual, index, tolerance) && count++ == 0) first = index;
  }
  if (count == 0) return "";
  return absl::StrFormat(
      "at %s is %s, expected %s%s (%d of %d differ)", ShapeText(PositionOf(first, expected.shape)),
      ElementText(actual, first), ElementText(expected, first),
      tolerance > 0 ? absl::StrFormat(" within %g", tolerance) : "", count, size);
}

}  // namespace

Verdict Judge(const Case& expected, const Outcome& outcome) {
  if (outcome.kind == Outcome::kSkipped) return {Verdict::kSkipped, outcome.message};
  if (outcome.kind == Outcome::kBroke) return {Verdict::kFailed, outcome.message};
  if (outcome.kind == Outcome::kRefused) {
    return expected.refuse ? Verdict() : Verdict{Verdict::kFailed, "refused: " + outcome.message};
  }
  if (expected.refuse) return {Verdict::kFailed, "accepted a model that must be refused"};
  if (outcome.kind == Outcome::kUnfitInputs) return {Verdict::kFailed, outcome.message};
  if (outcome.outputs.size() != expected.expected.size()) {
    return {Verdict::kFailed, absl::StrFormat("gave %d outputs, expected %d",
                                              outcome.outputs.size(), expected.expected.size())};
  }
  for (size_t i = 0; i < outcome.outputs.size(); ++i) {
    const std::string difference =
        Difference(expected.expected[i], outcome.outputs[i], expected.tolerance);
    if (!difference.empty())
      return {Verdict::kFailed, absl::StrFormat("output %d %s", i, difference)};
  }
  return {};
}

std::string FailureOn(Executor& executor, const Case& expected) {
  const Outcome outcome = executor.Run(expected.model, expected.inputs, Mode::kScrutinize);
  if (!expected.is_judged() && outcome.kind != Outcome::kBroke) return "";
  const Verdict verdict = Judge(expected, outcome);
  return verdict.kind == Verdict::kFailed ? verdict.reason : "";
}

}  // namespace etalon
