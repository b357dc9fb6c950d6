// Sequential covering: it grows the rule that best tells failures from passes, sets aside the
// failures that it covers, and starts again.
#include "conformance/analysis/grouping.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "absl/strings/match.h"

namespace etalon::analysis {
namespace {

constexpr size_t kMostGroups = 5;
constexpr size_t kMostConditions = 3;
// Among hundreds of candidates, one will explain a few bits by chance.
constexpr double kLeastBits = 12;

using Indices = std::vector<size_t>;

struct Candidate {
  Condition condition;
  // A threshold can be fitted to almost anything, so it has to do better than a plain property.
  double merit;
  std::vector<bool> failures = {};
  std::vector<bool> passes = {};
};

void ProposeForNumbers(const std::string& name, const std::set<Fact>& values,
                       std::vector<Candidate>& candidates) {
  const bool is_size = absl::EndsWith(name, "elements") || absl::EndsWith(name, "innermost");
  const bool is_real = absl::EndsWith(name, "scale") || absl::EndsWith(name, "gain") ||
                       absl::EndsWith(name, "peak") || absl::EndsWith(name, "largest") ||
                       name == "beta";
  // These follow from the data, so they hint at a cause less than its options and shapes do.
  const double merit = absl::EndsWith(name, "largest") ? 0.5 : is_real ? 0.75 : is_size ? 0.85 : 1;
  for (const double plain : {0.0, 1.0}) {
    if (is_real) break;
    candidates.push_back({{name, Condition::kEqual, plain}, 1});
    candidates.push_back({{name, Condition::kNotEqual, plain}, 1});
  }
  for (int32_t lanes = 2; is_size && lanes <= 64; lanes *= 2) {
    candidates.push_back({{name, Condition::kNotEqual, 0.0, lanes}, 0.95});
    candidates.push_back({{name, Condition::kEqual, 0.0, lanes}, 0.9});
  }
  std::set<double> floors;
  std::set<double> ceilings;
  for (const Fact& value : values) {
    const double number = std::get<double>(value);
    const bool is_coarse = number > 0 && (is_real || number > 64);
    floors.insert(is_coarse ? std::exp2(std::floor(std::log2(number))) : number);
    ceilings.insert(is_coarse ? std::exp2(std::ceil(std::log2(number))) : number);
  }
  for (const double least : floors) {
    candidates.push_back({{name, Condition::kAtLeast, least}, 0.9 * merit});
  }
  for (const double most : ceilings) {
    candidates.push_back({{name, Condition::kAtMost, most}, 0.9 * merit});
  }
}

std::vector<Candidate> Propose(const std::vector<Facts>& failures,
                               const std::vector<Facts>& passes) {
  std::map<std::string, std::set<Fact>> seen;
  for (const Facts& facts : failures) {
    for (const auto& [name, fact] : facts) seen[name].insert(fact);
  }
  seen.erase("case");
  std::vector<Candidate> candidates;
  for (const auto& [name, values] : seen) {
    if (std::holds_alternative<double>(*values.rbegin())) {
      ProposeForNumbers(name, values, candidates);
      continue;
    }
    const double merit = name == "type" ? 1.05 : 1;
    for (const Fact& value : values)
      candidates.push_back({{name, Condition::kEqual, value}, merit});
    if (name == "activation") candidates.push_back({{name, Condition::kNotEqual, "NONE"}, 1});
    if (name == "type") candidates.push_back({{name, Condition::kEqual, "int8|int16"}, 0.95});
  }
  for (Candidate& next : candidates) {
    for (const Facts& facts : failures) next.failures.push_back(next.condition.HoldsFor(facts));
    for (const Facts& facts : passes) next.passes.push_back(next.condition.HoldsFor(facts));
  }
  return candidates;
}

Indices Where(const std::vector<bool>& holds, const Indices& among) {
  Indices kept;
  std::copy_if(among.begin(), among.end(), std::back_inserter(kept),
               [&](size_t index) { return holds[index]; });
  return kept;
}

// The bits needed to say which of so many cases fail.
double Entropy(double failures, double passes) {
  const auto weigh = [](double count) { return count > 0 ? count * std::log2(count) : 0; };
  return weigh(failures + passes) - weigh(failures) - weigh(passes);
}

// Each condition has to keep `least_share` of the failures.
Group Grow(const std::vector<Candidate>& candidates, Indices failures, Indices passes,
           double least_share) {
  Conditions shared;
  while (shared.size() < kMostConditions && !passes.empty()) {
    const Candidate* best = nullptr;
    double most_bits = kLeastBits;
    for (const Candidate& next : candidates) {
      const size_t kept = Where(next.failures, failures).size();
      if (kept == 0 || kept < least_share * failures.size()) continue;
      const size_t admitted = Where(next.passes, passes).size();
      if (kept * passes.size() <= admitted * failures.size()) continue;
      // Splitting off a part would turn one cause that depends on the data into many.
      const double whole = std::sqrt(static_cast<double>(kept) / failures.size());
      const double bits = next.merit * whole *
                          (Entropy(failures.size(), passes.size()) - Entropy(kept, admitted) -
                           Entropy(failures.size() - kept, passes.size() - admitted));
      if (bits > most_bits) best = &next;
      most_bits = std::max(most_bits, bits);
    }
    if (best == nullptr) break;
    shared.push_back(best->condition);
    failures = Where(best->failures, failures);
    passes = Where(best->passes, passes);
    // Once most such cases fail, the rule may shed only the few failures of other causes.
    if (passes.size() < failures.size()) least_share = std::max(least_share, 0.75);
  }
  return {std::move(shared), std::move(failures), passes.size()};
}

}  // namespace

std::vector<Group> GroupFailures(const std::vector<Facts>& failures,
                                 const std::vector<Facts>& passes) {
  const std::vector<Candidate> candidates = Propose(failures, passes);
  Indices left(failures.size());
  Indices all_passes(passes.size());
  std::iota(left.begin(), left.end(), 0);
  std::iota(all_passes.begin(), all_passes.end(), 0);
  std::vector<Group> groups;
  while (!left.empty()) {
    Group group = Grow(candidates, left, all_passes, 1);
    // What all share will do, unless leaving some out tells the rest from passes far better.
    if (5 * group.passes > group.members.size() && groups.size() + 1 < kMostGroups) {
      Group part = Grow(candidates, left, all_passes, 0);
      if (!part.shared.empty() &&
          3 * part.passes * group.members.size() <= group.passes * part.members.size()) {
        group = std::move(part);
      }
    }
    Indices rest;
    std::set_difference(left.begin(), left.end(), group.members.begin(), group.members.end(),
                        std::back_inserter(rest));
    left = std::move(rest);
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace etalon::analysis
