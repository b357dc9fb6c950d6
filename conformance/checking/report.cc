#include "conformance/checking/report.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "conformance/checking/table.h"
#include "nlohmann/json.hpp"

namespace etalon {

std::string RepeatCommand(const Case& failed, const std::string& target) {
  const std::string origin =
      absl::StartsWith(failed.origin, "-") ? "./" + failed.origin : failed.origin;
  const std::string literal =
      absl::StrReplaceAll(failed.name, {{"*", "[*]"}, {"?", "[?]"}, {"[", "[[]"}, {"\\", "\\\\"}});
  return absl::StrCat("etalon check ", origin.empty() ? "" : ShellWord(origin) + " ", "--target ",
                      target, " --filter=", ShellWord(literal));
}

namespace {

// For XML and HTML. Bytes that are not UTF-8 would make the whole document invalid.
std::string Markup(const std::string& text) {
  const std::string valid =
      nlohmann::json::parse(nlohmann::json(Printable(text))
                                .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return absl::StrReplaceAll(valid,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string Cell(const Tally& tally) {
  if (tally.failed > 0) return absl::StrCat(tally.failed, " FAILED");
  if (tally.passed == 0) return "skipped";
  return tally.skipped == 0 ? "ok" : absl::StrCat(tally.skipped, " skipped");
}

std::vector<Row> Grid(const CheckResult& result) {
  std::map<std::string, std::vector<size_t>> subjects;
  for (size_t i = 0; i < result.cases.size(); ++i) subjects[result.cases[i].subject].push_back(i);
  std::vector<Row> rows = {{"operator", "cases"}};
  for (const TargetResult& target : result.targets) {
    rows[0].push_back(absl::StrReplaceAll(target.target, {{"cortex-", ""}, {"x86-", ""}}));
  }
  for (const auto& [subject, indices] : subjects) {
    Row& row = rows.emplace_back(Row{subject, absl::StrCat(indices.size())});
    for (const TargetResult& target : result.targets) {
      Tally tally;
      for (const size_t i : indices) tally.Add(target.verdicts[i]);
      row.push_back(Cell(tally));
    }
  }
  return rows;
}

// What did not pass, up to `most` cases for each target.
std::string Details(const CheckResult& result, int most) {
  std::string text;
  for (const TargetResult& target : result.targets) {
    if (!target.skip_reason.empty()) {
      absl::StrAppend(&text, "SKIPPED ", target.target, ": ", Printable(target.skip_reason), "\n");
      continue;
    }
    int count = 0;
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const Verdict& verdict = target.verdicts[i];
      if (verdict.kind == Verdict::kPassed || ++count > most) continue;
      const bool failed = verdict.kind == Verdict::kFailed;
      absl::StrAppend(&text, failed ? "FAILED " : "SKIPPED ", Printable(result.cases[i].name),
                      " on ", target.target, ": ", Printable(verdict.reason), "\n");
      if (failed)
        absl::StrAppend(&text, "  ", Printable(RepeatCommand(result.cases[i], target.target)),
                        "\n");
    }
    if (count > most) {
      absl::StrAppend(&text, "and ", count - most, " more on ", target.target,
                      "; the other formats list all\n");
    }
  }
  return text;
}

std::string Summary(const Tally& tally) {
  return absl::StrCat(tally.passed, " passed, ", tally.failed, " failed",
                      tally.skipped > 0 ? absl::StrCat(", ", tally.skipped, " skipped") : "");
}

}  // namespace

std::string TableReport(const CheckResult& result) {
  return absl::StrCat(FormatTable(Grid(result)), "\n", Details(result, 10), Summary(result.Total()),
                      "\n");
}

std::string JsonReport(const CheckResult& result) {
  const Tally total = result.Total();
  nlohmann::ordered_json report = {{"passed", total.passed},
                                   {"failed", total.failed},
                                   {"skipped", total.skipped},
                                   {"results", nlohmann::ordered_json::array()}};
  for (const TargetResult& target : result.targets) {
    for (size_t i = 0; i < result.cases.size(); ++i) {
      constexpr const char* kWords[] = {"passed", "failed", "skipped"};
      const Case& next = result.cases[i];
      const Verdict& verdict = target.verdicts[i];
      nlohmann::ordered_json entry = {{"name", next.name},
                                      {"operator", next.subject},
                                      {"target", target.target},
                                      {"status", kWords[verdict.kind]}};
      if (verdict.kind != Verdict::kPassed) entry["reason"] = verdict.reason;
      if (verdict.kind == Verdict::kFailed) entry["repeat"] = RepeatCommand(next, target.target);
      report["results"].push_back(std::move(entry));
    }
  }
  return report.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string JunitReport(const CheckResult& result) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TargetResult& target : result.targets) {
    absl::StrAppend(&xml, "<testsuite name=\"", target.target, "\" tests=\"", result.cases.size(),
                    "\" failures=\"", target.tally.failed, "\" skipped=\"", target.tally.skipped,
                    "\">\n");
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const Case& next = result.cases[i];
      const Verdict& verdict = target.verdicts[i];
      absl::StrAppend(&xml, "<testcase classname=\"", target.target, ".", Markup(next.subject),
                      "\" name=\"", Markup(next.name), "\">");
      if (verdict.kind == Verdict::kFailed) {
        absl::StrAppend(&xml, "<failure message=\"", Markup(verdict.reason), "\">",
                        Markup(RepeatCommand(next, target.target)), "</failure>");
      } else if (verdict.kind == Verdict::kSkipped) {
        absl::StrAppend(&xml, "<skipped message=\"", Markup(verdict.reason), "\"/>");
      }
      xml += "</testcase>\n";
    }
    xml += "</testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

std::string HtmlReport(const CheckResult& result) {
  std::string page = absl::StrCat(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Etalon conformance</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em }
table { border-collapse: collapse; margin-bottom: 1em }
td { border: 1px solid #ccc; padding: .3em .7em; text-align: right }
td:first-child { text-align: left }
tr:first-child { font-weight: bold }
.ok { background: #dcf5dc } .failed { background: #fbd9d9 }
code { display: block; white-space: pre-wrap }
</style>
<h1>)",
                                  Summary(result.Total()), "</h1>\n<table>\n");
  for (const Row& row : Grid(result)) {
    page += "<tr>";
    for (const std::string& cell : row) {
      const char* const style = cell == "ok"                     ? " class=ok"
                                : absl::EndsWith(cell, "FAILED") ? " class=failed"
                                                                 : "";
      absl::StrAppend(&page, "<td", style, ">", Markup(cell));
    }
    page += "\n";
  }
  page += "</table>\n";
  for (const absl::string_view line :
       absl::StrSplit(Details(result, INT32_MAX), '\n', absl::SkipEmpty())) {
    absl::StrAppend(&page, "<code>", Markup(std::string(line)), "</code>\n");
  }
  return page + "</html>\n";
}

}  // namespace etalon
