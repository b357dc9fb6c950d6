// Shares a span of time between libFuzzer on the host and fresh cases on other targets. Then it
// minimizes the corpus, and sends all of that to those targets too.
#ifndef FUZZ_CAMPAIGN_H_
#define FUZZ_CAMPAIGN_H_

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/checking/check.h"
#include "conformance/execution/executor.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {

struct CampaignOptions {
  std::vector<const Fuzzer*> fuzzers;
  std::string program;  // The libFuzzer program that has them.
  bool on_host = true;
  std::vector<NamedTarget> targets = {};  // Others.
  CheckOptions checking = {};
  std::string corpus = {};
  std::string findings = {};
  std::chrono::milliseconds time = {};
  int32_t jobs = 1;
  uint64_t seed = 0;
  // Shown about once a second.
  std::function<void(const std::string& status)> show = [](const std::string&) {};
  std::function<bool()> is_interrupted = [] { return false; };
};

struct CampaignResult {
  std::map<std::string, int64_t> cases;  // By target, of which one is "host".
  std::map<std::string, int> findings;   // How often each folder's finding came up.
  std::vector<std::string> unvisited;    // Fuzzers and targets that there was no time for.
};

absl::StatusOr<CampaignResult> RunCampaign(const CampaignOptions& options);

}  // namespace etalon::fuzz

#endif  // FUZZ_CAMPAIGN_H_
