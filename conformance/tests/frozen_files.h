// Committed text that is made from the code, so that a change in either shows in review.
#ifndef CONFORMANCE_TESTS_FROZEN_FILES_H_
#define CONFORMANCE_TESTS_FROZEN_FILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon {

inline constexpr char kDigestsPath[] = "testdata/digests.txt";
inline constexpr char kOperatorsPagePath[] = "docs/operators.md";
inline constexpr char kUpdateCommand[] = "./bazelw run //conformance/tests:update";

// `page` with a fresh table of every operator between its two markers.
absl::StatusOr<std::string> WithSupportTable(const std::string& page,
                                             const std::vector<Case>& suite);

}  // namespace etalon

#endif  // CONFORMANCE_TESTS_FROZEN_FILES_H_
