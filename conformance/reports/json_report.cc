#include "conformance/analysis/dissection.h"
#include "conformance/reports/phrases.h"
#include "conformance/reports/report.h"
#include "nlohmann/json.hpp"

namespace etalon {
namespace {

using Json = nlohmann::ordered_json;

Json ResultOf(const CheckResult& result, const TargetResult& target, size_t index) {
  constexpr const char* kWords[] = {"passed", "failed", "skipped", "waived"};
  const Case& next = result.cases[index];
  const Verdict& verdict = target.verdicts[index];
  Json entry = {{"name", next.name},
                {"operator", next.subject},
                {"type", analysis::TypeOf(next)},
                {"valid", !next.refuse},
                {"target", target.target},
                {"status", kWords[verdict.kind]},
                {"verdict", NameOf(verdict.grade)}};
  if (!verdict.reason.empty()) entry["reason"] = verdict.reason;
  if (verdict.kind == Verdict::kFailed) entry["repeat"] = RepeatCommand(result, target, index);
  if (verdict.kind == Verdict::kWaived) entry["waiver"] = target.waivers[verdict.waiver].reason;
  if (verdict.layer >= 0) entry["layer"] = verdict.layer;
  if (verdict.float64) {
    entry["steps_from_float64"] = {{"expected", verdict.float64->expected},
                                   {"actual", verdict.float64->actual}};
  }
  return entry;
}

Json SummaryOf(const CheckResult& result, const TargetResult& target) {
  Json entry = {{"target", target.target},
                {"verdicts", Json::object()},
                {"causes", Json::array()},
                {"stale_waivers", Json::array()}};
  for (const char* name : kGradeNames) entry["verdicts"][name] = target.tally.Graded(name);
  entry["verdicts"]["waived"] = target.tally.waived;
  if (!target.skip_reason.empty()) entry["reason"] = target.skip_reason;
  for (const Cause& cause : target.causes) {
    Json& names = entry["causes"].emplace_back(Json{{"operator", cause.subject},
                                                    {"verdict", NameOf(cause.grade)},
                                                    {"shared", cause.shared},
                                                    {"passes", cause.passes}})["cases"];
    for (const size_t index : cause.cases) names.push_back(result.cases[index].name);
  }
  for (const TargetResult::WaiverUse& use : target.waivers) {
    if (use.is_stale()) entry["stale_waivers"].push_back(use.reason);
  }
  for (const size_t index : FirstDepartures(result, target)) {
    const Case& layer = result.cases[index];
    entry["first_departures"].push_back(
        {{"model", layer.origin}, {"layer", layer.layer}, {"name", layer.name}});
  }
  return entry;
}

}  // namespace

std::string JsonReport(const CheckResult& result) {
  const Tally total = result.Total();
  Json targets = Json::array();
  Json results = Json::array();
  for (const TargetResult& target : result.targets) {
    targets.push_back(SummaryOf(result, target));
    for (size_t i = 0; i < result.cases.size(); ++i) results.push_back(ResultOf(result, target, i));
  }
  const Json report = {{"passed", total.passed},        {"failed", total.failed},
                       {"skipped", total.skipped},      {"waived", total.waived},
                       {"targets", std::move(targets)}, {"results", std::move(results)}};
  return report.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace etalon
