// Many cases in one FlatBuffer.
#ifndef CONFORMANCE_CASES_SUITE_FILE_H_
#define CONFORMANCE_CASES_SUITE_FILE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon {

bool IsSuite(absl::string_view bytes);
absl::StatusOr<std::vector<Case>> ParseSuite(absl::string_view bytes);
std::string ToSuite(const std::vector<Case>& cases);

}  // namespace etalon

#endif  // CONFORMANCE_CASES_SUITE_FILE_H_
