#include "conformance/tests/frozen_files.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_join.h"
#include "conformance/cases/errors.h"
#include "runtime/operators/list.h"

namespace etalon {
namespace {

constexpr absl::string_view kStartMarker = "<!-- support table -->\n";
constexpr absl::string_view kEndMarker = "<!-- end of support table -->";

std::string TypeNames(TypeSet types) {
  std::vector<std::string> names;
  for (int code = 0; code <= UINT8_MAX; ++code) {
    const auto type = static_cast<Type>(code);
    if (types.Has(type)) names.emplace_back(TypeName(type));
  }
  // Narrow before wide: int8 has the shorter name.
  std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
    return std::tuple(a[0], a.size(), a) < std::tuple(b[0], b.size(), b);
  });
  return absl::StrJoin(names, ", ");
}

std::string SupportTable(const std::vector<Case>& suite) {
  std::set<std::string> rows;
  for (const Operator* op : operators::All()) {
    const std::string types = TypeNames(op->types);
    const auto vectors = std::count_if(suite.begin(), suite.end(),
                                       [&](const Case& next) { return next.subject == op->name; });
    rows.insert(absl::StrCat("| ", op->name, " | ",
                             types == TypeNames(kEveryType) ? "every type" : types, " | ", vectors,
                             " |\n"));
  }
  return "| Operator | Types of input 0 | Vectors |\n|---|---|--:|\n" + absl::StrJoin(rows, "");
}

}  // namespace

absl::StatusOr<std::string> WithSupportTable(const std::string& page,
                                             const std::vector<Case>& suite) {
  const absl::string_view text = page;
  const size_t start = text.find(kStartMarker);
  const size_t end = text.find(kEndMarker, start);
  if (end == text.npos) return Error(kOperatorsPagePath, " has lost the support table's markers");
  // Without the blank lines, Markdown would not see a table.
  return absl::StrCat(text.substr(0, start), kStartMarker, "\n", SupportTable(suite), "\n",
                      text.substr(end));
}

}  // namespace etalon
