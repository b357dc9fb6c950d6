// Finds what failures have in common, and passes lack.

#ifndef CONFORMANCE_ANALYSIS_GROUPING_H_
#define CONFORMANCE_ANALYSIS_GROUPING_H_

#include <vector>

#include "conformance/analysis/condition.h"

namespace etalon::analysis {

struct Group {
  Conditions shared;            // Empty if nothing sets them apart.
  std::vector<size_t> members;  // Indices of failures.
  size_t passes = 0;            // How many of the passes meet the same conditions.
};

// Each failure is in one group.
std::vector<Group> GroupFailures(const std::vector<Facts>& failures,
                                 const std::vector<Facts>& passes);

}  // namespace etalon::analysis

#endif  // CONFORMANCE_ANALYSIS_GROUPING_H_
