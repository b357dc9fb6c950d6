#include "conformance/checking/rounding.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "conformance/checking/judge.h"
#include "conformance/reference/arithmetic.h"

namespace etalon {

void AllowForRounding(const analysis::Dissection& parts, Verdict& verdict) {
  const analysis::OperatorSpec& op = parts.graph.operators[0];
  const reference::Value& input = parts[op.inputs[0]];
  const reference::Value& output = parts[op.outputs[0]];
  const auto& [expected, actual, tolerance] = *verdict.difference;
  if (!output.is_quantized() || expected.Kind() != output.Kind()) return;
  // Moving stored values rounds nothing, and has no real meaning if their scale changes on the way.
  const bool moves = analysis::DescriptorOf(op).types == kEveryType;
  if (moves && (input.scales != output.scales || input.zero_point != output.zero_point)) return;

  const std::optional<reference::Value> real = parts.RealResult(op);
  if (!real || real->shape != output.shape) return;
  Verdict::Float64Errors errors = {};
  int64_t worst = -1;
  double worst_ideal = 0;
  double worst_excess = 0;
  for (int64_t i = 0, size = expected.size(); i < size; ++i) {
    const double distance = std::abs(actual.Number(i) - expected.Number(i));
    const double ideal =
        std::clamp<double>(real->Number(i) / output.scale() + output.zero_point,
                           reference::Lowest(output.type), reference::Highest(output.type));
    // A NaN has no quantized value, so any will do.
    if (distance <= tolerance || std::isnan(ideal)) continue;
    const double ours = std::abs(expected.Number(i) - ideal);
    const double theirs = std::abs(actual.Number(i) - ideal);
    errors = {std::max(errors.expected, ours), std::max(errors.actual, theirs)};
    const double excess = moves ? distance : distance <= 1 ? 0 : theirs - std::max(ours, 1.0);
    if (excess <= worst_excess) continue;
    worst = i;
    worst_ideal = ideal;
    worst_excess = excess;
  }
  verdict.float64 = errors;
  if (worst < 0) return void(verdict.grade = Grade::kWithinRounding);
  // The reason so far names the first element that differs.
  const std::string place = "at " + PositionText(worst, expected.shape);
  if (!absl::StrContains(verdict.reason, place)) {
    absl::StrAppendFormat(&verdict.reason, "; %s it is %.0f", place, actual.Number(worst));
  }
  absl::StrAppendFormat(&verdict.reason, "; float64 gives %.2f", worst_ideal);
}

}  // namespace etalon
