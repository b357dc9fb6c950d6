#ifndef FUZZ_FINDING_H_
#define FUZZ_FINDING_H_

#include <string>

#include "absl/status/statusor.h"
#include "conformance/shrinking/shrink.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {

struct Finding {
  const Fuzzer& fuzzer;
  std::string input;
  std::string failure;
  std::string target_flags;  // As on the campaign's command line.
};

// Shrinks a finding and saves it in a folder under `findings`, unless one with its signature is
// there. Gives that folder.
absl::StatusOr<std::string> SaveFinding(
    const Finding& finding, const std::string& findings,
    const std::function<std::string(const Specimen&)>& failure_of);

// How a job tells its campaign of a folder, on a line of standard output.
void Announce(const absl::StatusOr<std::string>& folder);

}  // namespace etalon::fuzz

#endif  // FUZZ_FINDING_H_
