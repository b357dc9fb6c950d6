// Cutting models into layers, facts about cases, and the grouping of failures.
#include "conformance/analysis/grouping.h"
#include "conformance/analysis/layers.h"
#include "conformance/checking/judge.h"
#include "conformance/execution/harness_executor.h"
#include "conformance/generators/subjects.h"
#include "conformance/tests/test_files.h"
#include "gmock/gmock.h"

namespace etalon::analysis {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::vector<Case> ValidCases(const generators::Subject& subject, size_t count) {
  std::vector<Case> cases;
  for (uint64_t seed = 0; cases.size() < count; ++seed) {
    generators::Choices choices(generators::Script({generators::kAsDrawn}), seed);
    Case next = Must(GenerateCase(subject, choices));
    if (!next.refuse) cases.push_back(std::move(next));
  }
  return cases;
}

bool Holds(const std::string& text, const Facts& facts) {
  return Must(ParseConditions(text)).at(0).HoldsFor(facts);
}

// An option that the table of fields lacks would be lost on the way, and change the answer.
TEST(Layers, OfEverySubjectAreCasesThatPass) {
  const auto executor = MakeHostExecutor(Target::kPortable);
  for (const generators::Subject& subject : generators::Subjects()) {
    for (const Case& whole : ValidCases(subject, 20)) {
      for (const Case& layer : Must(CutIntoLayers(whole))) {
        EXPECT_EQ(FailureOn(*executor, layer), "") << layer.name;
      }
    }
  }
}

TEST(Facts, OfEverySubjectHaveNamesThatWaiversAccept) {
  for (const generators::Subject& subject : generators::Subjects()) {
    for (const Case& next : ValidCases(subject, 5)) {
      for (const auto& [name, fact] : FactsOf(next)) EXPECT_TRUE(IsFactName(name)) << name;
    }
  }
}

TEST(Condition, TestsFlagsNumbersAndText) {
  const Facts facts = {{"adj_x", 1.0}, {"adj_y", 0.0}, {"type", "int8"}, {"output.elements", 6.0}};
  for (const char* text : {"adj_x", "!adj_y", "type=int16|INT*", "type!=int16",
                           "output.elements%4=2", "output.elements>2^2", "output.elements<=6"}) {
    EXPECT_TRUE(Holds(text, facts)) << text;
  }
  for (const char* text : {"!adj_x", "adj_y", "type=int", "output.elements%2!=0",
                           "output.elements<6", "gain>0", "!grows"}) {
    EXPECT_FALSE(Holds(text, facts)) << text;
  }
}

TEST(Condition, IsWrittenAsItIsRead) {
  for (const char* text : {"!adj_x", "gain>=2^-32", "output.elements%4!=0", "type=int8|int16"}) {
    EXPECT_EQ(Must(ParseConditions(text)).at(0).Text(), text);
  }
}

TEST(Condition, ThatMakesNoSenseIsRefused) {
  EXPECT_THAT(ErrorOf(ParseConditions("gain>=large")), HasSubstr("needs a number"));
  for (const char* text : {"gain == 1", "!gain=1", "gain%0=1", "gain=", " "}) {
    EXPECT_FALSE(ParseConditions(text).ok()) << text;
  }
}

TEST(Grouping, FindsTwoCausesAmongRealCases) {
  std::vector<Facts> failures;
  std::vector<Facts> passes;
  for (const Case& next : ValidCases(*generators::FindSubject("BATCH_MATMUL"), 300)) {
    const Facts facts = FactsOf(next);
    const bool fails = (Holds("adj_x", facts) && Holds("input1.batches=1", facts)) ||
                       (Holds("type=int16", facts) && Holds("input1.constant", facts));
    (fails ? failures : passes).push_back(facts);
  }
  std::vector<std::vector<std::string>> causes;
  for (const Group& group : GroupFailures(failures, passes)) {
    causes.emplace_back();
    for (const Condition& condition : group.shared) causes.back().push_back(condition.Text());
  }
  EXPECT_THAT(causes, UnorderedElementsAre(UnorderedElementsAre("adj_x", "input1.batches=1"),
                                           UnorderedElementsAre("type=int16", "input1.constant")));
}

TEST(Grouping, InventsNoCauseForFailuresAtRandom) {
  std::vector<Facts> failures;
  std::vector<Facts> passes;
  for (const Case& next : ValidCases(*generators::FindSubject("ADD"), 300)) {
    ((failures.size() + passes.size()) % 15 == 0 ? failures : passes).push_back(FactsOf(next));
  }
  const std::vector<Group> groups = GroupFailures(failures, passes);
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_TRUE(groups[0].shared.empty());
}

}  // namespace
}  // namespace etalon::analysis
