#include "conformance/shrinking/shrink.h"

#include <unistd.h>

#include <cstdlib>

#include "conformance/generators/subjects.h"
#include "conformance/shrinking/failure.h"
#include "conformance/tests/test_files.h"
#include "gmock/gmock.h"

namespace etalon {
namespace {

using generators::Choices;
using generators::Script;
using testing::StartsWith;

TEST(Choices, ReplayAScriptAndThenAreZero) {
  Choices choices(Script({7, 12}) + "\3");
  EXPECT_EQ(choices.Below(10), 7);
  EXPECT_EQ(choices.Below(10), 2);
  EXPECT_EQ(choices.Below(10), 3);
  EXPECT_EQ(choices.Below(10), 0);
  EXPECT_EQ(choices.made(), Script({7, 2, 3, 0}));
}

TEST(Choices, MakeTheSameCaseAgainForEverySubject) {
  for (const generators::Subject& subject : generators::Subjects()) {
    for (uint64_t seed = 0; seed < 10; ++seed) {
      Choices choices(seed);
      const Case first = Must(GenerateCase(subject, choices));
      const std::optional<Case> again = Regenerate(subject.name, first.choices);
      ASSERT_TRUE(again.has_value()) << first.name;
      EXPECT_EQ(again->model, first.model) << first.name;
      EXPECT_EQ(again->choices, first.choices) << first.name;
    }
  }
}

TEST(Signature, IgnoresNumbersButNotWords) {
  EXPECT_EQ(Signature("output 0 at [1,2] is -4, expected 5 (2 of 9 differ)"),
            Signature("output 1 at [0] is nan, expected 1e-05 within 0.5 (1 of 1 differ)"));
  EXPECT_NE(Signature("wrote outside a buffer"), Signature("wrote past the arena"));
}

TEST(Signature, OfASanitizerIsItsKindAndOurFirstLine) {
  EXPECT_EQ(Signature("crash\n #0 memcpy\n #1 in Run kernels/add.cc:12:3\n #2 runtime/loader.cc:9\n"
                      "SUMMARY: AddressSanitizer: heap-buffer-overflow"),
            "heap-buffer-overflow at kernels/add.cc:12");
}

TEST(Isolated, TurnsCrashesAndHangsIntoFailures) {
  constexpr std::chrono::seconds kPatient(60);
  EXPECT_EQ(Isolated([] { return "wrong"; }, kPatient), "wrong");
  EXPECT_EQ(Isolated([] { return ""; }, kPatient), "");
  EXPECT_THAT(Isolated([]() -> std::string { std::abort(); }, kPatient), StartsWith("crash"));
  EXPECT_THAT(Isolated([] { return pause(), ""; }, std::chrono::milliseconds(20)),
              StartsWith("hang"));
}

// Shrinks the first large case of ADD that fails.
Case ShrinkAdd(const std::function<std::string(const Case&)>& failure_of) {
  const ShrinkRules rules = {[](const std::string& choices) { return Regenerate("ADD", choices); },
                             [&](const Specimen& specimen) {
                               return specimen.made->expected.empty() ? ""
                                                                      : failure_of(*specimen.made);
                             }};
  for (uint64_t seed = 0;; ++seed) {
    Choices choices(Script({generators::kAsDrawn}), seed);
    Specimen start = {"", Must(GenerateCase(*generators::FindSubject("ADD"), choices))};
    start.input = start.made->choices;
    start.failure = rules.failure_of(start);
    if (!start.failure.empty() && start.made->expected[0].size() > 200)
      return *Shrink(start, rules).made;
  }
}

TEST(Shrink, FindsTheSmallestSizeThatFails) {
  const Case shrunk = ShrinkAdd([](const Case& next) {
    const Array& output = next.expected[0];
    return output.type == Type::kInt16 && output.size() >= 5 ? "wrong" : "";
  });
  EXPECT_EQ(shrunk.expected[0].type, Type::kInt16);
  EXPECT_THAT(shrunk.expected[0].size(), testing::AnyOf(5, 6));
}

TEST(Shrink, DoesNotSlipToAnotherFailure) {
  const Case shrunk =
      ShrinkAdd([](const Case& next) { return next.expected[0].size() > 16 ? "wrong" : "other"; });
  EXPECT_GT(shrunk.expected[0].size(), 16);
  EXPECT_LT(shrunk.expected[0].size(), 33);
}

}  // namespace
}  // namespace etalon
