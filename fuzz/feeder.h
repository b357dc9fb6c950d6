// Sends fuzz cases to a target that libFuzzer cannot run on. It is meant for a process of its own,
// and reports as a job does: folders of findings on standard output, and "#count" on standard
// error.
#ifndef FUZZ_FEEDER_H_
#define FUZZ_FEEDER_H_

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "conformance/checking/check.h"
#include "conformance/execution/executor.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {

class Feeder {
 public:
  // Each input is first written to a file in `pending`, in case making its case is what crashes.
  Feeder(const NamedTarget& target, Executor& executor, const CheckOptions& options,
         std::string findings, std::filesystem::path pending)
      : target_(target),
        executor_(executor),
        options_(options),
        findings_(std::move(findings)),
        pending_(std::move(pending)) {}

  void FeedCorpus(const std::vector<const Fuzzer*>& fuzzers, const std::filesystem::path& corpus);
  void FeedFresh(const std::vector<const Fuzzer*>& fuzzers, uint64_t seed,
                 std::chrono::seconds time);

 private:
  void Feed(const Fuzzer& fuzzer, const std::string& input);

  const NamedTarget& target_;
  Executor& executor_;
  const CheckOptions& options_;
  std::string findings_;
  std::filesystem::path pending_;
  int64_t count_ = 0;
};

}  // namespace etalon::fuzz

#endif  // FUZZ_FEEDER_H_
