#ifndef CONFORMANCE_CASES_FILES_H_
#define CONFORMANCE_CASES_FILES_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace etalon {

// Refuses a file of 2 GiB or more.
absl::StatusOr<std::string> ReadFile(const std::string& path);

struct NamedBytes {
  std::string path;
  std::string bytes;
};

// Writes files at relative paths under `folder`, creating folders as needed. No file is replaced
// until all are written, and a failure leaves nothing new behind.
absl::Status WriteFiles(const std::string& folder, const std::vector<NamedBytes>& files);

}  // namespace etalon

#endif  // CONFORMANCE_CASES_FILES_H_
