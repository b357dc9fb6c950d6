#include "conformance/reports/report.h"

#include "conformance/cases/case_folder.h"
#include "conformance/checking/table.h"
#include "conformance/tests/test_files.h"
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace etalon {
namespace {

using testing::HasSubstr;
using testing::Not;

// Reports on one case that fails, with `name` wherever a file can put text.
std::string Report(std::string (*format)(const CheckResult&), const std::string& name,
                   const std::string& origin = "") {
  std::vector<Case> cases(1);
  cases[0].name = cases[0].subject = name;
  cases[0].origin = origin;
  const std::vector<Verdict> verdicts = {{Verdict::kFailed, "wrong " + name, Grade::kWrong}};
  return format(
      {cases,
       {{name, "--target portable", verdicts, {0, 1}, true, "", FindCauses(cases, verdicts)}}});
}

std::string RepeatCommand(const std::string& name, const std::string& origin = "") {
  return nlohmann::json::parse(Report(JsonReport, name, origin)).at("results").at(0).at("repeat");
}

TEST(Report, ShowsTheCaseTheValuesAndHowToRepeatIt) {
  std::vector<Case> cases = {AddThenTranspose("right"), AddThenTranspose("wrong")};
  cases[1].expected[0].SetInteger(3, 99);
  const std::string table = TableReport(*Check(cases, Must(FindTargets({"portable"})), {}));
  EXPECT_THAT(table, HasSubstr("FAILED wrong on portable: output 0 at [1,1] is 25, expected 99"));
  EXPECT_THAT(table, HasSubstr("etalon check --target portable --filter=wrong\n"));
  EXPECT_THAT(table, testing::EndsWith("1 passed, 1 failed\n"));
}

TEST(Report, SaysWhyATargetWasSkipped) {
  const std::vector<Case> cases = {AddThenTranspose("right")};
  const std::string table = TableReport(*Check(cases, Must(FindTargets({"cortex-m4"})), {}));
  EXPECT_THAT(table, HasSubstr("SKIPPED cortex-m4: this program was built without its firmware"));
  EXPECT_THAT(table, testing::EndsWith("0 passed, 0 failed, 1 skipped\n"));
}

TEST(Report, EscapesMarkup) {
  for (auto* const format : {JunitReport, HtmlReport}) {
    const std::string report = Report(format, "<b a=\"1\">&\x01\xff");
    EXPECT_THAT(report, HasSubstr("&lt;b a=&quot;1&quot;&gt;&amp;"));
    for (const char* raw : {"<b ", "a=\"1", "\x01", "\xff"}) {
      EXPECT_THAT(report, Not(HasSubstr(raw)));
    }
  }
}

TEST(Report, KeepsJsonValid) {
  const auto report = nlohmann::json::parse(Report(JsonReport, "\"},\\\n\xff"));
  EXPECT_EQ(report.at("results").at(0).at("name").get<std::string>(), "\"},\\\n\xEF\xBF\xBD");
}

TEST(Report, KeepsControlCharactersFromTheTerminal) {
  const std::string table = Report(TableReport, "a\x1b[2J\nb");
  EXPECT_THAT(table, Not(HasSubstr("\x1b")));
  EXPECT_THAT(table, Not(HasSubstr("\nb")));
}

TEST(Report, QuotesTheRepeatCommandForTheShell) {
  EXPECT_EQ(RepeatCommand("it's $(x); y", "-my cases"),
            R"(etalon check './-my cases' --target portable --filter='it'\''s $(x); y')");
}

TEST(Table, DoesNotPadOtherRowsToAHugeCell) {
  const std::string table = FormatTable({{std::string(100000, 'x'), "1"}, {"y", "2"}});
  EXPECT_LT(table.size() - table.find('\n'), 100U);
}

TEST(Report, RepeatsANameWithWildcardsLiterally) {
  EXPECT_EQ(RepeatCommand("a*[1]"), "etalon check --target portable --filter='a[*][[]1]'");
  std::vector<Case> cases(2);
  cases[0].name = "ab1";
  cases[1].name = "a*[1]";
  Must(FilterCases("a[*][[]1]", cases));
  ASSERT_EQ(cases.size(), 1U);
  EXPECT_EQ(cases[0].name, "a*[1]");
}

}  // namespace
}  // namespace etalon
