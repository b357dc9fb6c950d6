#include "conformance/generators/suite.h"

#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "conformance/cases/errors.h"
#include "conformance/generators/subjects.h"
#include "conformance/harness/hash.h"

namespace etalon::generators {
namespace {

// From the name, so that adding a subject leaves the others' cases alone.
uint64_t Seed(const Subject& subject, uint32_t series, int32_t index) {
  Hash seed;
  seed.Add(AsBytes(absl::StrCat(subject.name, " ", series, " ", index)));
  return seed.value();
}

// Distorts small valid cases, and keeps one refusal of each type, operand and property.
absl::Status AddRefusals(const Subject& subject, uint32_t series, std::vector<Case>& cases) {
  constexpr size_t kSmallBytes = 1500;
  constexpr int32_t kTries = 1500;
  constexpr TypeSet kCommonTypes = {Type::kFloat32, Type::kInt8, Type::kInt16, Type::kInt32};
  std::vector<std::string> scripts;
  for (const Case& valid : cases) {
    if (!valid.refuse && valid.bytes() <= kSmallBytes && kCommonTypes.Has(valid.expected[0].type)) {
      scripts.push_back(Script({kDistorted}) + valid.choices.substr(sizeof(uint32_t)));
    }
  }
  std::set<std::string> faults;
  for (int32_t attempt = 0; attempt < kTries && !scripts.empty(); ++attempt) {
    const auto number = static_cast<int32_t>(cases.size());
    Choices choices(scripts[attempt % scripts.size()], Seed(subject, series, -1 - attempt));
    ETALON_ASSIGN(Case next, GenerateCase(subject, choices, number));
    const std::string fault =
        absl::StrReplaceAll(next.name, {{absl::StrFormat("%04d", number), ""}});
    if (next.refuse && next.bytes() <= 2 * kSmallBytes && faults.insert(fault).second) {
      cases.push_back(std::move(next));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Case>> GenerateSuite(uint32_t series) {
  std::vector<Case> suite;
  for (const Subject& subject : Subjects()) {
    std::vector<Case> cases;
    for (int32_t index = 0; index < subject.generator.vectors; ++index) {
      Choices choices(Script({kAsDrawn}), Seed(subject, series, index));
      ETALON_ASSIGN(cases.emplace_back(),
                    In(absl::StrCat("case ", index), GenerateCase(subject, choices, index)));
    }
    ETALON_TRY(AddRefusals(subject, series, cases));
    std::move(cases.begin(), cases.end(), std::back_inserter(suite));
  }
  return suite;
}

std::string Digests(const std::vector<Case>& cases) {
  std::map<std::string, std::pair<int, Hash>> subjects;
  for (const Case& next : cases) {
    auto& [count, hash] = subjects[next.subject];
    ++count;
    hash.Add(AsBytes(absl::StrFormat("%s %a %d", next.name, next.tolerance, next.refuse)));
    hash.Add(AsBytes(next.model));
    for (const auto* arrays : {&next.inputs, &next.expected}) {
      for (const Array& array : *arrays) hash.Add(AsBytes(array.Kind() + array.bytes));
    }
  }
  std::string lines;
  for (const auto& [name, digest] : subjects) {
    absl::StrAppendFormat(&lines, "%s %d %016x\n", name, digest.first, digest.second.value());
  }
  return lines;
}

}  // namespace etalon::generators
