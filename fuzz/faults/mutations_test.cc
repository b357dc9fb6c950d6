#include "fuzz/faults/mutations.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace etalon::faults {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::vector<std::string> Mutants(const std::string& source) {
  std::vector<std::string> lines;
  for (const Mutation& mutation : MutationsOf(source)) lines.push_back(mutation.Line(source));
  return lines;
}

TEST(Mutations, ChangeOneThingEach) {
  EXPECT_THAT(Mutants("\nreturn Min(a, b) + 7 < int32_t{c};\n"),
              UnorderedElementsAre(
                  "return Max(a, b) + 7 < int32_t{c};", "return Min(a, b) - 7 < int32_t{c};",
                  "return Min(a, b) + 8 < int32_t{c};", "return Min(a, b) + 7 <= int32_t{c};"));
}

TEST(Mutations, DropNeighbouringStatementsButNoDeclaration) {
  EXPECT_THAT(Mutants("\n{\n  int x = y;\n  Use(x);\n  x = z;\n  if (x) return;\n}\n"),
              UnorderedElementsAre("/* Use(x); */", "/* x = z; */", "/* if (x) return; */"));
}

TEST(Mutations, LeaveWordsAlone) {
  EXPECT_THAT(
      Mutants("\n// 1 + 2\n#define A 3\nreturn {Operand::Input(1), \"needs 4\", rank - 1};\n"),
      IsEmpty());
}

}  // namespace
}  // namespace etalon::faults
