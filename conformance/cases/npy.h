// NumPy's .npy format.
#ifndef CONFORMANCE_CASES_NPY_H_
#define CONFORMANCE_CASES_NPY_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "conformance/cases/array.h"

namespace etalon {

bool IsNpy(absl::string_view bytes);

// Reads any header version, in either order and either byte order.
absl::StatusOr<Array> ParseNpy(absl::string_view bytes);

std::string ToNpy(const Array& array);

}  // namespace etalon

#endif  // CONFORMANCE_CASES_NPY_H_
