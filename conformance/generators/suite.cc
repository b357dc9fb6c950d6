#include "conformance/generators/suite.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "conformance/cases/errors.h"
#include "conformance/generators/operators.h"
#include "conformance/harness/hash.h"
#include "conformance/reference/graph.h"

namespace etalon::generators {
namespace {

struct Subject {
  const char* name;
  const Generator& generator;
};

absl::StatusOr<Case> Generate(const Subject& subject, uint32_t series, int32_t index) {
  // From the name, so that adding a subject leaves the others' cases alone.
  Hash seed;
  seed.Add(AsBytes(absl::StrCat(subject.name, " ", series, " ", index)));
  Choices choices(seed.value());
  Draft draft(choices);
  const std::string stem =
      absl::StrReplaceAll(absl::AsciiStrToLower(subject.name), {{"etalon.", ""}});
  try {
    subject.generator.generate(draft);
  } catch (const std::exception& error) {
    return Error("generating ", stem, " ", index, ": ", error.what());
  }
  const char* const type = TypeName(draft[draft.graph.operators[0].inputs[0]].type);
  Case result = draft.Finish(choices.OneIn(10));
  result.name =
      absl::StrFormat("%s_%s_%04d%s%s", stem, type, index, result.refuse ? "_" : "", result.name);
  result.subject = subject.name;
  if (result.refuse &&
      !absl::IsInvalidArgument(reference::RunGraph(result.model, result.inputs).status())) {
    return Error("the reference accepts ", result.name);
  }
  return result;
}

}  // namespace

absl::StatusOr<std::vector<Case>> GenerateSuite(uint32_t series) {
#define ETALON_SUBJECT(Name) {operators::k##Name.name, k##Name},
  const Subject subjects[] = {{"graphs", kGraphs}, ETALON_OPERATORS(ETALON_SUBJECT)};
  std::vector<Case> cases;
  for (const Subject& subject : subjects) {
    for (int32_t index = 0; index < subject.generator.vectors; ++index) {
      ETALON_ASSIGN(cases.emplace_back(), Generate(subject, series, index));
    }
  }
  return cases;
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
