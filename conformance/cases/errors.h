// Passing absl::Status up the stack.
#ifndef CONFORMANCE_CASES_ERRORS_H_
#define CONFORMANCE_CASES_ERRORS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "kernels/core/status.h"

#define ETALON_JOIN_TOKENS(a, b) a##b
#define ETALON_TEMPORARY(line) ETALON_JOIN_TOKENS(result_at_, line)

// Assigns a StatusOr's value to `target`, which may be a declaration, or returns its error.
#define ETALON_ASSIGN(target, expression)                                           \
  auto ETALON_TEMPORARY(__LINE__) = (expression);                                   \
  if (!ETALON_TEMPORARY(__LINE__).ok()) return ETALON_TEMPORARY(__LINE__).status(); \
  target = *std::move(ETALON_TEMPORARY(__LINE__)) /* NOLINT(bugprone-macro-parentheses) */

namespace etalon {

template <typename... Parts>
absl::Status Error(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Puts the place before the cause.
template <typename T>
absl::StatusOr<T> In(absl::string_view place, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return Error(place, ": ", result.status().message());
}

}  // namespace etalon

#endif  // CONFORMANCE_CASES_ERRORS_H_
