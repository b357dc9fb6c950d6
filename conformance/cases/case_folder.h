// One case as a folder: model.tflite, input0.npy…, expected0.npy… and case.json.
#ifndef CONFORMANCE_CASES_CASE_FOLDER_H_
#define CONFORMANCE_CASES_CASE_FOLDER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"
#include "conformance/cases/files.h"

namespace etalon {

absl::StatusOr<Case> ReadCaseFolder(const std::string& folder);

// Adds the case's files, under a folder of its name.
void AppendCaseFiles(const Case& source, std::vector<NamedBytes>& files);

// Reads a case folder, a folder with case folders at any depth, or a suite file.
absl::StatusOr<std::vector<Case>> ReadCases(const std::string& path);
// The same for a suite file that is already read.
absl::StatusOr<std::vector<Case>> ReadSuite(const std::string& path, absl::string_view bytes);

// Keeps the cases whose names match `pattern`: a glob, or without wildcards a part of the name. It
// is an error if none is left.
absl::Status FilterCases(const std::string& pattern, std::vector<Case>& cases);

}  // namespace etalon

#endif  // CONFORMANCE_CASES_CASE_FOLDER_H_
