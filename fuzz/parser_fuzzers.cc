// The files that cases are stored in, and runners' replies. What is accepted must come back the
// same when it is saved.
#include "conformance/cases/npy.h"
#include "conformance/cases/settings.h"
#include "conformance/cases/suite_file.h"
#include "conformance/generators/subjects.h"
#include "conformance/protocol/messages.h"
#include "fuzz/fuzzers.h"

namespace etalon::fuzz {
namespace {

Case SmallCase(generators::Choices& choices) {
  constexpr size_t kLargestBytes = 1000;
  const Span<const generators::Subject> subjects = generators::Subjects();
  for (;;) {
    const auto made = generators::GenerateCase(subjects[choices.Below(subjects.size())], choices);
    if (made.ok() && made->bytes() <= kLargestBytes && !made->inputs.empty()) return *made;
  }
}

template <typename Sample, typename Parse, typename Save>
Fuzzer RoundTripFuzzer(const char* name, Sample sample, Parse parse, Save save) {
  return {name, 300,
          [=](uint64_t seed) {
            generators::Choices choices(seed);
            return save(sample(SmallCase(choices)));
          },
          [=](const std::string& input) -> std::string {
            const auto parsed = parse(input);
            if (!parsed.ok())
              return parsed.status().message().empty() ? "a refusal has no message" : "";
            const std::string saved = save(*parsed);
            const auto again = parse(saved);
            if (!again.ok())
              return "what was saved is refused: " + std::string(again.status().message());
            return save(*again) == saved ? "" : "what was saved comes back changed";
          }};
}

// In a block of its own, so that ASan sees a read past the end.
template <auto kParse>
auto ParseExactly(const std::string& input) {
  const std::vector<char> bytes(input.begin(), input.end());
  return kParse({bytes.data(), bytes.size()});
}

}  // namespace

std::vector<Fuzzer> ParserFuzzers() {
  return {
      RoundTripFuzzer(
          "npy", [](const Case& small) { return small.inputs[0]; }, ParseExactly<ParseNpy>, ToNpy),
      RoundTripFuzzer(
          "suite",
          [](Case small) {
            small.choices.resize(8);
            return std::vector{small, small};
          },
          ParseExactly<ParseSuite>, ToSuite),
      RoundTripFuzzer(
          "case_json",
          [](Case small) {
            small.choices.resize(8);
            return small;
          },
          [](const std::string& text) { return WithSettings({}, text); }, SettingsText),
      RoundTripFuzzer(
          "reply", [](const Case& small) { return protocol::Result{kEtalonRan, "", small.inputs}; },
          ParseExactly<protocol::ParseResult>, protocol::ResultMessage)};
}

}  // namespace etalon::fuzz
