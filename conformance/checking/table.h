#ifndef CONFORMANCE_CHECKING_TABLE_H_
#define CONFORMANCE_CHECKING_TABLE_H_

#include <string>
#include <vector>

namespace etalon {

using Row = std::vector<std::string>;

// Lines up the cells. Each character of `alignment` is 'l' or 'r'; further columns go right.
std::string FormatTable(const std::vector<Row>& rows, const std::string& alignment = "l");

// With control characters replaced, so that names from files cannot drive a terminal.
std::string Printable(std::string text);

// Quoted if a shell would read it as anything but one word.
std::string ShellWord(const std::string& word);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_TABLE_H_
