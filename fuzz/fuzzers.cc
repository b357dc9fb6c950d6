#include "fuzz/fuzzers.h"

#include "conformance/generators/subjects.h"
#include "conformance/shrinking/shrink.h"
#include "fuzz/differential.h"

namespace etalon::fuzz {
namespace {

using generators::Choices;

Fuzzer SubjectFuzzer(const generators::Subject& subject) {
  return {subject.Stem(),
          subject.generator.vectors,
          [&](uint64_t seed) {
            Choices choices(seed);
            // If this is an error, checking the sample will say so.
            generators::GenerateCase(subject, choices).IgnoreError();
            return choices.made();
          },
          [&](const std::string& input) {
            Choices choices(input);
            const absl::StatusOr<Case> made = generators::GenerateCase(subject, choices);
            return made.ok() ? CheckOnHost(*made) : std::string(made.status().message());
          },
          [&](const std::string& input) { return Regenerate(subject.name, input); },
          true};
}

}  // namespace

const std::vector<Fuzzer>& Fuzzers() {
  static const std::vector<Fuzzer> fuzzers = [] {
    std::vector<Fuzzer> all = ParserFuzzers();
    all.push_back(ModelFuzzer());
    all.push_back(KernelApiFuzzer());
    for (const generators::Subject& subject : generators::Subjects()) {
      all.push_back(SubjectFuzzer(subject));
    }
    return all;
  }();
  return fuzzers;
}

}  // namespace etalon::fuzz
