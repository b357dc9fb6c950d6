#ifndef FUZZ_FUZZERS_H_
#define FUZZ_FUZZERS_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conformance/cases/case.h"

namespace etalon::fuzz {

constexpr std::chrono::seconds kMostTimePerInput(60);

struct Fuzzer {
  std::string name;
  int32_t weight;  // Its share of a campaign.
  // A fresh input that gets far.
  std::function<std::string(uint64_t seed)> sample;
  // Gives the failure, if the input does not crash it first.
  std::function<std::string(const std::string& input)> check;
  // The input as a case that any target can run, if it is one.
  std::function<std::optional<Case>(const std::string& input)> make = [](const std::string&) {
    return std::nullopt;
  };
  bool feeds_targets = false;
};

// One for each subject of the generators, and those below.
const std::vector<Fuzzer>& Fuzzers();

Fuzzer ModelFuzzer();
Fuzzer KernelApiFuzzer();
std::vector<Fuzzer> ParserFuzzers();

}  // namespace etalon::fuzz

#endif  // FUZZ_FUZZERS_H_
