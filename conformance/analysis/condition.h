// A test of one fact, as waivers and reports spell it: `adj_x`, `!adj_x`, `type=int8|int16`,
// `case=add_*`, `gain>=2^20` or `output.elements%4!=0`.

#ifndef CONFORMANCE_ANALYSIS_CONDITION_H_
#define CONFORMANCE_ANALYSIS_CONDITION_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/analysis/facts.h"

namespace etalon::analysis {

struct Condition {
  enum Relation { kNotEqual, kAtLeast, kAtMost, kEqual, kAbove, kBelow };

  // False if the case has no such fact.
  bool HoldsFor(const Facts& facts) const;
  std::string Text() const;

  std::string name;
  Relation relation;
  Fact value;
  int32_t modulus = 0;
};

// All of them must hold.
using Conditions = std::vector<Condition>;

// Spaces separate them.
absl::StatusOr<Conditions> ParseConditions(const std::string& text);

}  // namespace etalon::analysis

#endif  // CONFORMANCE_ANALYSIS_CONDITION_H_
