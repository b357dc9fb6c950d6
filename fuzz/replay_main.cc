// Runs stored inputs and cases on the host, each once and always in the same order.
//   replay CORPUS [CASES...]
#include <iostream>

#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "fuzz/corpus.h"
#include "fuzz/differential.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {
namespace {

// So that a new operator's fuzzer runs before it has a corpus.
constexpr uint64_t kSamples = 40;

absl::StatusOr<int> Replay(const std::vector<std::string>& paths) {
  if (paths.empty()) return Error("usage: replay CORPUS [CASES...]");
  int passed = 0;
  int failed = 0;
  const auto record = [&](const std::string& name, const std::string& failure) {
    ++(failure.empty() ? passed : failed);
    if (!failure.empty()) std::cout << "FAILED " << name << ": " << failure << "\n";
  };
  for (const Fuzzer& fuzzer : Fuzzers()) {
    for (const auto& path : InputsIn(std::filesystem::path(paths[0]) / fuzzer.name)) {
      ETALON_ASSIGN(const std::string input, ReadFile(path));
      record(path, fuzzer.check(input));
    }
  }
  if (passed + failed == 0) return Error(paths[0], " has no inputs");
  for (const Fuzzer& fuzzer : Fuzzers()) {
    for (uint64_t seed = 0; seed < kSamples; ++seed) {
      record(absl::StrCat(fuzzer.name, " sample ", seed), fuzzer.check(fuzzer.sample(seed)));
    }
  }
  for (size_t i = 1; i < paths.size(); ++i) {
    ETALON_ASSIGN(const std::vector<Case> cases, ReadCases(paths[i]));
    for (const Case& next : cases) record(next.name, CheckOnHost(next));
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace etalon::fuzz

int main(int argc, char** argv) {
  const absl::StatusOr<int> status = etalon::fuzz::Replay({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.status().message() << "\n";
  return status.value_or(2);
}
