// The case.json of a case folder.
#ifndef CONFORMANCE_CASES_SETTINGS_H_
#define CONFORMANCE_CASES_SETTINGS_H_

#include <string>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon {

// `source`, which has its model, with the fields that `text` gives.
absl::StatusOr<Case> WithSettings(Case source, const std::string& text);

std::string SettingsText(const Case& source);

}  // namespace etalon

#endif  // CONFORMANCE_CASES_SETTINGS_H_
