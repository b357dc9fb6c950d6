#include "conformance/checking/standard.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "conformance/analysis/layers.h"
#include "conformance/checking/judge.h"
#include "conformance/checking/rounding.h"

namespace etalon {
namespace {

bool IsFault(Grade grade) { return grade == Grade::kWrong || grade == Grade::kCrashed; }

Verdict RunAndGrade(Executor& executor, const Case& expected) {
  const Outcome outcome = executor.Run(expected.model, expected.inputs, Mode::kRun);
  Verdict verdict = Judge(expected, outcome);
  if (verdict.grade == Grade::kAcceptedInvalid && analysis::IsBeyondLimits(expected)) {
    return {Verdict::kSkipped, "it ran a model that is beyond Etalon's limits", Grade::kNotRun};
  }
  if (!verdict.difference) return verdict;
  const auto parts = analysis::Dissect(expected);
  if (parts.ok() && parts->graph.operators.size() == 1) AllowForRounding(*parts, verdict);
  return verdict;
}

// Sets the verdict's kind from its grade.
Verdict Settle(const Standard& standard, const Case& expected, Verdict verdict) {
  if (standard.failing.count(verdict.grade) == 0) {
    const bool ran = verdict.grade != Grade::kUnsupported && verdict.grade != Grade::kNotRun;
    verdict.kind = ran ? Verdict::kPassed : Verdict::kSkipped;
  } else {
    verdict.kind = Verdict::kFailed;
  }
  // A fault is known even when it fails nothing, and its waiver is then not stale.
  if (standard.waivers.empty() || (verdict.kind != Verdict::kFailed && !IsFault(verdict.grade) &&
                                   verdict.grade != Grade::kAcceptedInvalid)) {
    return verdict;
  }
  analysis::Facts facts = analysis::FactsOf(expected);
  facts["verdict"] = NameOf(verdict.grade);
  const auto waiver = std::find_if(standard.waivers.begin(), standard.waivers.end(),
                                   [&](const Waiver& next) { return next.Covers(facts); });
  if (waiver == standard.waivers.end()) return verdict;
  verdict.kind = Verdict::kWaived;
  verdict.waiver = static_cast<int32_t>(waiver - standard.waivers.begin());
  return verdict;
}

// A new fault outranks a known one, and either outranks rounding.
int Gravity(const Verdict& verdict) {
  if (verdict.grade == Grade::kExact) return 0;
  if (verdict.kind == Verdict::kFailed) return IsFault(verdict.grade) ? 5 : 4;
  if (verdict.kind == Verdict::kWaived || IsFault(verdict.grade)) return 3;
  return verdict.kind == Verdict::kPassed ? 2 : 0;
}

// The first of the gravest.
Verdict GravestLayer(const Standard& standard, Executor& executor,
                     const std::vector<Case>& layers) {
  Verdict gravest;
  for (const Case& layer : layers) {
    Verdict verdict = Settle(standard, layer, RunAndGrade(executor, layer));
    if (Gravity(verdict) <= Gravity(gravest)) continue;
    gravest = std::move(verdict);
    gravest.layer = layer.layer;
    gravest.reason =
        absl::StrCat("layer ", layer.layer, " (", layer.subject, ") alone: ", gravest.reason);
  }
  return gravest;
}

}  // namespace

Verdict Standard::Examine(Executor& executor, const Case& expected) const {
  Verdict whole = RunAndGrade(executor, expected);
  if (!IsFault(whole.grade) || expected.refuse) return Settle(*this, expected, std::move(whole));
  const auto layers = analysis::CutIntoLayers(expected);
  if (!layers.ok() || layers->size() < 2) return Settle(*this, expected, std::move(whole));
  const bool only_values_differ = whole.difference.has_value();
  whole = Settle(*this, expected, std::move(whole));
  if (whole.kind == Verdict::kWaived) return whole;
  Verdict layer = GravestLayer(*this, executor, *layers);
  // Rounding explains other values, but not a crash or another shape.
  const bool explains = IsFault(layer.grade) || (layer.layer >= 0 && only_values_differ);
  return explains ? layer : whole;
}

std::string Standard::FailureOn(Executor& executor, const Case& expected) const {
  const Verdict verdict = Examine(executor, expected);
  if (verdict.kind != Verdict::kFailed) return "";
  // Its log differs from case to case, so it stays out of the line that tells failures apart.
  std::string failure = absl::StrCat(NameOf(verdict.grade), ": ", verdict.reason);
  const size_t log = failure.find(" (it logged");
  return log == failure.npos ? failure : failure.replace(log, 1, "\n");
}

Case Culprit(const Case& whole, const Verdict& verdict) {
  if (verdict.layer < 0) return whole;
  auto layers = analysis::CutIntoLayers(whole);
  return layers.ok() ? (*layers)[verdict.layer] : whole;
}

}  // namespace etalon
