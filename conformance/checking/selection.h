// Choosing among cases by what is in them.

#ifndef CONFORMANCE_CHECKING_SELECTION_H_
#define CONFORMANCE_CHECKING_SELECTION_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "conformance/cases/case.h"

namespace etalon {

struct Selection {
  // It is an error if no case is left.
  absl::Status Apply(std::vector<Case>& cases) const;

  std::vector<std::string> operators = {};
  std::vector<std::string> types = {};
  size_t most_bytes = SIZE_MAX;  // Of the runner's buffer.
  bool is_valid_only = false;
  // Valid, small cases of every operator and type, few enough for a slow line.
  bool is_short = false;
};

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_SELECTION_H_
