#include "conformance/checking/judge.h"

#include <algorithm>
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

std::string ElementText(const Array& array, int64_t index) {
  if (array.type == Type::kComplex64)
    return "bytes " + absl::BytesToHexString(ElementBytesAt(array, index));
  if (!IsFloat(array.type)) return absl::StrFormat("%.0f", ExactInteger(array, index));
  return absl::StrFormat("%.*g", array.type == Type::kFloat64 ? 17 : 9, array.Number(index));
}

Verdict Wrong(std::string reason) { return {Verdict::kFailed, std::move(reason), Grade::kWrong}; }

Verdict Compare(const Array& expected, const Array& actual, double tolerance) {
  if (expected.type != actual.type || expected.shape != actual.shape) {
    return Wrong(absl::StrFormat("is %s, expected %s", actual.Kind(), expected.Kind()));
  }
  if (expected.bytes.size() != actual.bytes.size()) {
    return Wrong(absl::StrFormat("has %d bytes, but %s needs %d", actual.bytes.size(),
                                 actual.Kind(), expected.bytes.size()));
  }
  if (expected.bytes == actual.bytes) return {};
  const int64_t size = expected.size();
  int64_t first = 0;
  int64_t count = 0;
  bool is_exact = true;
  for (int64_t index = 0; index < size; ++index) {
    is_exact = is_exact && Agree(expected, actual, index, 0);
    if (!Agree(expected, actual, index, tolerance) && count++ == 0) first = index;
  }
  if (count == 0) return {Verdict::kPassed, "", is_exact ? Grade::kExact : Grade::kWithinBound};
  Verdict verdict = Wrong(absl::StrFormat(
      "at %s is %s, expected %s%s (%d of %d differ)", PositionText(first, expected.shape),
      ElementText(actual, first), ElementText(expected, first),
      tolerance > 0 ? absl::StrFormat(" within %g", tolerance) : "", count, size));
  verdict.difference = {expected, actual, tolerance};
  return verdict;
}

Verdict CompareAll(const Case& expected, const std::vector<Array>& outputs) {
  if (outputs.size() != expected.expected.size()) {
    return Wrong(
        absl::StrFormat("gave %d outputs, expected %d", outputs.size(), expected.expected.size()));
  }
  Verdict worst;
  for (size_t i = 0; i < outputs.size(); ++i) {
    Verdict verdict = Compare(expected.expected[i], outputs[i], expected.tolerance);
    if (verdict.kind == Verdict::kFailed) {
      verdict.reason = absl::StrFormat("output %d %s", i, verdict.reason);
      return verdict;
    }
    worst.grade = std::max(worst.grade, verdict.grade);
  }
  return worst;
}

}  // namespace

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

std::string PositionText(int64_t index, Dims shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    const int32_t size = std::exchange(shape[axis], index % shape[axis]);
    index /= size;
  }
  return ShapeText(shape);
}

Verdict Judge(const Case& expected, const Outcome& outcome) {
  switch (outcome.kind) {
    case Outcome::kSkipped:
      return {Verdict::kSkipped, outcome.message, Grade::kNotRun};
    case Outcome::kBroke:
      return {Verdict::kFailed, outcome.message, Grade::kCrashed};
    case Outcome::kRefused:
      return expected.refuse ? Verdict() : Wrong("refused: " + outcome.message);
    case Outcome::kUnsupported:
      if (expected.refuse) return {};
      return {Verdict::kSkipped, "unsupported: " + outcome.message, Grade::kUnsupported};
    default:
      if (expected.refuse) {
        return {Verdict::kFailed, "accepted a model that must be refused", Grade::kAcceptedInvalid};
      }
      return outcome.kind == Outcome::kRan ? CompareAll(expected, outcome.outputs)
                                           : Wrong(outcome.message);
  }
}

std::string FailureOn(Executor& executor, const Case& expected) {
  const Outcome outcome = executor.Run(expected.model, expected.inputs, Mode::kScrutinize);
  if (!expected.is_judged() && outcome.kind != Outcome::kBroke) return "";
  const Verdict verdict = Judge(expected, outcome);
  return verdict.kind == Verdict::kFailed ? verdict.reason : "";
}

}  // namespace etalon
