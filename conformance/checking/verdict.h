#ifndef CONFORMANCE_CHECKING_VERDICT_H_
#define CONFORMANCE_CHECKING_VERDICT_H_

#include <optional>
#include <string>

#include "conformance/cases/array.h"

namespace etalon {

// What became of a case. Whether that passes depends on who is judged, and how strictly.
enum class Grade {
  kExact,           // Or, for an invalid model, not run.
  kWithinBound,     // Within the case's tolerance.
  kWithinRounding,  // A quantized result that is one step away, or as near to float64 as ours.
  kWrong,
  kCrashed,  // Or hung, or garbled its reply.
  kUnsupported,
  kAcceptedInvalid,
  kNotRun,
};

// As in reports, options and waivers. Both kinds of rounding are "rounding".
constexpr const char* NameOf(Grade grade) {
  constexpr const char* kNames[] = {"exact",   "rounding",    "rounding", "wrong",
                                    "crashed", "unsupported", "accepted", "skipped"};
  return kNames[static_cast<int>(grade)];
}

struct Verdict {
  enum Kind { kPassed, kFailed, kSkipped, kWaived };

  // An output that differs, though it has the right type and shape.
  struct Difference {
    Array expected;
    Array actual;
    double tolerance;
  };
  // The largest distances from float64 arithmetic, in steps, among the elements that differ.
  struct Float64Errors {
    double expected;
    double actual;
  };

  Kind kind = kPassed;
  std::string reason = {};
  Grade grade = Grade::kExact;
  std::optional<Difference> difference = {};
  std::optional<Float64Errors> float64 = {};
  int32_t layer = -1;   // The one to blame, in a graph of several.
  int32_t waiver = -1;  // If kWaived.
};

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_VERDICT_H_
