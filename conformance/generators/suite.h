// The built-in suite.
#ifndef CONFORMANCE_GENERATORS_SUITE_H_
#define CONFORMANCE_GENERATORS_SUITE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon::generators {

// Each `series` is another suite of the same kind; the built-in one is series 0. It is an error if
// a reference strays from float64 arithmetic, or accepts a case that was made invalid.
absl::StatusOr<std::vector<Case>> GenerateSuite(uint32_t series);

// A line for each subject: its name, its number of cases, and a hash of all that is in them.
std::string Digests(const std::vector<Case>& cases);

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_SUITE_H_
