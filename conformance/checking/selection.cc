#include "conformance/checking/selection.h"

#include <algorithm>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "conformance/analysis/dissection.h"
#include "conformance/cases/errors.h"
#include "conformance/protocol/messages.h"

namespace etalon {
namespace {

constexpr size_t kShortCaseBytes = 8192;
// Six minutes at 115200 baud. The other four are for frames, pauses and the kernels.
constexpr size_t kShortSuiteBytes = 4 << 20;

size_t BufferBytes(const Case& next) {
  return protocol::CaseMessage(next.model, next.inputs).size() +
         protocol::ResultMessage({kEtalonRan, "", next.expected}).size();
}

template <typename Keeps>
void KeepIf(std::vector<Case>& cases, Keeps keeps) {
  cases.erase(
      std::remove_if(cases.begin(), cases.end(), [&](const Case& next) { return !keeps(next); }),
      cases.end());
}

template <typename Property>
absl::Status KeepNamed(const char* what, const std::vector<std::string>& names, Property property,
                       std::vector<Case>& cases) {
  if (names.empty()) return absl::OkStatus();
  std::map<std::string, bool> wanted;
  for (const Case& next : cases) wanted[property(next)] = false;
  for (const std::string& name : names) {
    const auto found = std::find_if(wanted.begin(), wanted.end(), [&](const auto& entry) {
      return absl::EqualsIgnoreCase(entry.first, name);
    });
    if (found == wanted.end()) {
      return Error("no case has the ", what, " '", name, "'; they have ",
                   absl::StrJoin(wanted, ", ", [](std::string* text, const auto& entry) {
                     *text += entry.first;
                   }));
    }
    found->second = true;
  }
  KeepIf(cases, [&](const Case& next) { return wanted[property(next)]; });
  return absl::OkStatus();
}

// Takes the same share of each operator and type, and at least one case.
void Shorten(std::vector<Case>& cases) {
  std::map<std::string, std::vector<size_t>> kinds;
  for (size_t i = 0; i < cases.size(); ++i) {
    kinds[cases[i].subject + analysis::TypeOf(cases[i])].push_back(i);
  }
  std::vector<std::pair<double, size_t>> order;
  for (const auto& [kind, members] : kinds) {
    for (size_t i = 0; i < members.size(); ++i) {
      order.emplace_back(static_cast<double>(i) / members.size(), members[i]);
    }
  }
  std::sort(order.begin(), order.end());
  std::vector<bool> is_kept(cases.size());
  size_t total = 0;
  for (const auto& [share, index] : order) {
    is_kept[index] = (total += BufferBytes(cases[index])) <= kShortSuiteBytes;
  }
  KeepIf(cases, [&](const Case& next) -> bool { return is_kept[&next - cases.data()]; });
}

}  // namespace

absl::Status Selection::Apply(std::vector<Case>& cases) const {
  ETALON_TRY(
      KeepNamed("operator", operators, [](const Case& next) { return next.subject; }, cases));
  ETALON_TRY(KeepNamed("type", types, analysis::TypeOf, cases));
  const size_t limit = is_short ? std::min(most_bytes, kShortCaseBytes) : most_bytes;
  KeepIf(cases, [&](const Case& next) {
    if (next.refuse && (is_valid_only || is_short)) return false;
    if (is_short && absl::StartsWith(next.subject, "etalon.")) return false;
    return limit == SIZE_MAX || BufferBytes(next) <= limit;
  });
  if (is_short) Shorten(cases);
  return cases.empty() ? Error("no case is both small and valid enough") : absl::OkStatus();
}

}  // namespace etalon
