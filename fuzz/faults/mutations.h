// Mechanical changes to C++ source, as clang-format lays it out.
#ifndef FUZZ_FAULTS_MUTATIONS_H_
#define FUZZ_FAULTS_MUTATIONS_H_

#include <string>
#include <vector>

namespace etalon::faults {

struct Mutation {
  std::string Apply(std::string source) const {
    return source.replace(offset, length, replacement);
  }
  // Of the line where it starts, from 1.
  size_t LineNumber(const std::string& source) const;
  // That line afterwards, without its indentation. What is dropped is shown as a comment.
  std::string Line(const std::string& source) const;

  std::string kind;
  size_t offset;
  size_t length;
  std::string replacement;
};

// Comparisons, constants, operators and dropped statements. Comments, directives, strings and the
// wording of refusals are left alone. Not all of them compile.
std::vector<Mutation> MutationsOf(const std::string& source);

}  // namespace etalon::faults

#endif  // FUZZ_FAULTS_MUTATIONS_H_
