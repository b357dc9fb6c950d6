// In place of the real fuzzers: one that is sound, and two with known faults.
#include "conformance/generators/subjects.h"
#include "conformance/shrinking/shrink.h"
#include "fuzz/differential.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {
namespace {

std::string Sample(uint64_t seed) {
  generators::Choices choices(generators::Script({generators::kAsDrawn}), seed);
  return GenerateCase(*generators::FindSubject("ADD"), choices)->choices;
}

std::optional<Case> Make(const std::string& input) { return Regenerate("ADD", input); }

std::string Check(const std::string& input) { return CheckOnHost(*Make(input)); }

std::string Overrun(const std::string& input) {
  const Case made = *Make(input);
  const std::vector<char> buffer(16);
  const bool overruns = !made.expected.empty() && made.expected[0].size() > 16;
  static_cast<void>(*static_cast<const volatile char*>(buffer.data() + (overruns ? 16 : 0)));
  return "";
}

std::optional<Case> MakeWrongly(const std::string& input) {
  Case made = *Make(input);
  if (!made.expected.empty() && made.expected[0].type == Type::kInt8 && made.expected[0].size() > 2)
    made.expected[0].bytes[2] ^= 64;
  return made;
}

}  // namespace

const std::vector<Fuzzer>& Fuzzers() {
  static const std::vector<Fuzzer> fuzzers = {{"sound", 1, Sample, Check, Make, true},
                                              {"overrun", 1, Sample, Overrun, Make},
                                              {"wrong", 1, Sample, Check, MakeWrongly, true}};
  return fuzzers;
}

}  // namespace etalon::fuzz
