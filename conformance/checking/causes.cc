#include "conformance/checking/causes.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "conformance/analysis/grouping.h"
#include "conformance/checking/standard.h"

namespace etalon {
namespace {

constexpr char kInvalidModels[] = "invalid models";

struct Failures {
  std::vector<size_t> cases;
  std::vector<analysis::Facts> facts;
};

std::vector<analysis::Facts> PassesOf(const std::string& subject, const std::vector<Case>& cases,
                                      const std::vector<Verdict>& verdicts) {
  std::vector<analysis::Facts> passes;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].subject != subject || cases[i].refuse || verdicts[i].kind != Verdict::kPassed)
      continue;
    passes.push_back(analysis::FactsOf(cases[i]));
  }
  return passes;
}

}  // namespace

std::string Cause::Text() const {
  std::string text = absl::StrCat(cases.size(), " ", NameOf(grade), " in ", subject);
  if (shared.empty()) return text;
  return absl::StrCat(text, "; all have ", absl::StrJoin(shared, " and "), " (", passes,
                      passes == 1 ? " such case passes)" : " such cases pass)");
}

std::vector<Cause> FindCauses(const std::vector<Case>& cases,
                              const std::vector<Verdict>& verdicts) {
  std::map<std::string, std::map<Grade, Failures>> subjects;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (verdicts[i].kind != Verdict::kFailed) continue;
    const Case culprit = Culprit(cases[i], verdicts[i]);
    Failures& failures =
        subjects[culprit.refuse ? kInvalidModels : culprit.subject][verdicts[i].grade];
    failures.cases.push_back(i);
    failures.facts.push_back(culprit.refuse ? analysis::Facts() : analysis::FactsOf(culprit));
  }
  std::vector<Cause> causes;
  for (const auto& [subject, grades] : subjects) {
    const std::vector<analysis::Facts> passes = PassesOf(subject, cases, verdicts);
    for (const auto& [grade, failures] : grades) {
      for (const analysis::Group& group : analysis::GroupFailures(failures.facts, passes)) {
        Cause& cause = causes.emplace_back(Cause{subject, grade, {}, {}, group.passes});
        for (const analysis::Condition& condition : group.shared) {
          cause.shared.push_back(condition.Text());
        }
        for (const size_t member : group.members) cause.cases.push_back(failures.cases[member]);
        std::sort(cause.cases.begin(), cause.cases.end(), [&](size_t a, size_t b) {
          return std::tuple(verdicts[a].layer >= 0, cases[a].bytes(), a) <
                 std::tuple(verdicts[b].layer >= 0, cases[b].bytes(), b);
        });
      }
    }
  }
  // What is done with valid models matters most.
  const auto rank = [](const Cause& cause) {
    return std::tuple(cause.subject == kInvalidModels, SIZE_MAX - cause.cases.size(),
                      cause.cases[0]);
  };
  std::sort(causes.begin(), causes.end(),
            [&](const Cause& a, const Cause& b) { return rank(a) < rank(b); });
  return causes;
}

}  // namespace etalon
