#include "fuzz/faults/mutations.h"

#include <algorithm>
#include <map>
#include <regex>

#include "absl/strings/ascii.h"

namespace etalon::faults {
namespace {

template <typename Visit>
void ForEachMatch(const std::string& text, const char* pattern, Visit visit) {
  const std::regex expression(pattern);
  std::for_each(std::sregex_iterator(text.begin(), text.end(), expression), {}, visit);
}

// With all that is not to be changed blanked out, and everything else where it was.
std::string CodeOf(const std::string& source) {
  std::string code = source;
  for (const char* pattern :
       {R"(//.*)", R"(\n *#.*)", R"(return \{[^;"]*"[^;]*)", R"re(R"\([^"]*")re", R"("[^"\n]*")",
        R"(Operand::Input\(\w+\))", R"(static_assert.*)"}) {
    ForEachMatch(std::string(code), pattern, [&](const std::smatch& match) {
      const auto first = code.begin() + match.position();
      std::replace_if(first, first + match.length(), [](char c) { return c != '\n'; }, ' ');
    });
  }
  return code;
}

}  // namespace

size_t Mutation::LineNumber(const std::string& source) const {
  return std::count(source.begin(), source.begin() + offset, '\n') + 1;
}

std::string Mutation::Line(const std::string& source) const {
  const std::string changed = Apply(source);
  const size_t start = changed.rfind('\n', offset) + 1;
  return std::string(
      absl::StripAsciiWhitespace(changed.substr(start, changed.find('\n', offset) - start)));
}

std::vector<Mutation> MutationsOf(const std::string& source) {
  const std::string code = CodeOf(source);
  std::vector<Mutation> mutations;
  const auto add = [&](const char* kind, const char* pattern, auto replace) {
    ForEachMatch(code, pattern, [&](const std::smatch& match) {
      const auto offset = static_cast<size_t>(match.position(1));
      const auto length = static_cast<size_t>(match.length(1));
      mutations.push_back({kind, offset, length, replace(source.substr(offset, length))});
    });
  };
  const auto opposite = [](const std::string& token) {
    static const std::map<std::string, std::string> opposites = {
        {"<", "<="},  {"<=", "<"},    {">", ">="},    {">=", ">"},  {"==", "!="},
        {"!=", "=="}, {"+", "-"},     {"-", "+"},     {"*", "+"},   {"/", "*"},
        {"%", "/"},   {"&", "|"},     {"<<", ">>"},   {">>", "<<"}, {"&&", "||"},
        {"||", "&&"}, {"Min", "Max"}, {"Max", "Min"}, {"+=", "-="}, {"-=", "+="}};
    return opposites.at(token);
  };
  add("comparison", R"( ([<>]=?|[=!]=)(?=\s))", opposite);
  add("operator", R"( ([-+]=?|[*/%&]|<<|>>|&&|\|\|)(?=\s))", opposite);
  add("operator", R"(\b(Min|Max)(?=[(<]))", opposite);
  add("constant", R"([^\w.](\d+)(?![\w.]))",
      [](const std::string& digits) { return std::to_string(std::stoll(digits) + 1); });
  // A line of its own that assigns or calls, with or without a condition in front.
  add("statement", R"([;{}]\s*\n +(?=((if \(.*|[*+\-]*[\w:.\[\]>-]+( [-+|&^]?= |[(<]).*);)\s*\n))",
      [](const std::string& statement) { return "/* " + statement + " */"; });
  return mutations;
}

}  // namespace etalon::faults
