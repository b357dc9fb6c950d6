#include "conformance/checking/table.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace etalon {

std::string FormatTable(const std::vector<Row>& rows, const std::string& alignment) {
  std::vector<int> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      // One huge cell must not make every row huge.
      constexpr size_t kWidest = 72;
      widths[i] = std::max<int>(widths[i], std::min(row[i].size(), kWidest));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const bool left = i < alignment.size() && alignment[i] == 'l';
      absl::StrAppendFormat(&line, "%*s  ", left ? -widths[i] : widths[i], Printable(row[i]));
    }
    absl::StrAppendFormat(&text, "%s\n", absl::StripTrailingAsciiWhitespace(line));
  }
  return text;
}

std::string Printable(std::string text) {
  std::replace_if(text.begin(), text.end(), absl::ascii_iscntrl, '?');
  return text;
}

std::string ShellWord(const std::string& word) {
  const bool plain = std::all_of(word.begin(), word.end(), [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./,", c);
  });
  return plain && !word.empty()
             ? word
             : absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

}  // namespace etalon
