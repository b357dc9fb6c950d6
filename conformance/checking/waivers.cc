#include "conformance/checking/waivers.h"

#include <algorithm>

#include "conformance/cases/errors.h"
#include "nlohmann/json.hpp"

namespace etalon {
namespace {

absl::StatusOr<Waiver> WaiverOf(const nlohmann::json& entry) {
  const auto is_text = [](const nlohmann::json& value) { return value.is_string(); };
  if (!entry.is_object() || !entry.contains("reason") || !is_text(entry["reason"]) ||
      !entry.contains("when") || entry["when"].empty() ||
      !std::all_of(entry["when"].begin(), entry["when"].end(), is_text)) {
    return Error(
        R"(it needs "reason", a text, and "when", a text of conditions or a list of them)");
  }
  Waiver waiver = {entry["reason"], {}};
  for (const nlohmann::json& text : entry["when"]) {
    ETALON_ASSIGN(waiver.alternatives.emplace_back(), analysis::ParseConditions(text));
  }
  return waiver;
}

}  // namespace

bool Waiver::Covers(const analysis::Facts& facts) const {
  const auto holds = [&](const analysis::Condition& condition) {
    return condition.HoldsFor(facts) ||
           (condition.name == "verdict" && facts.count("verdict") == 0);
  };
  return std::any_of(alternatives.begin(), alternatives.end(), [&](const auto& conditions) {
    return std::all_of(conditions.begin(), conditions.end(), holds);
  });
}

absl::StatusOr<std::vector<Waiver>> ParseWaivers(const std::string& text) {
  try {
    const auto entries = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    if (!entries.is_array()) return Error("it is not a JSON array of waivers");
    std::vector<Waiver> waivers;
    for (const nlohmann::json& entry : entries) {
      ETALON_ASSIGN(Waiver waiver,
                    In(absl::StrCat("waiver ", waivers.size() + 1), WaiverOf(entry)));
      waivers.push_back(std::move(waiver));
    }
    return waivers;
  } catch (const nlohmann::json::exception& error) {
    return Error(error.what());
  }
}

}  // namespace etalon
