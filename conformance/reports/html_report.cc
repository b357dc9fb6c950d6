// An operator × type grid. Each cell has a bar for each target, which opens a panel of its cases.
#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "conformance/analysis/dissection.h"
#include "conformance/reports/phrases.h"
#include "conformance/reports/picture.h"
#include "conformance/reports/report.h"

namespace etalon {

absl::string_view ReportFile(absl::string_view name);

namespace {

using Indices = std::vector<size_t>;

constexpr size_t kMostPictured = 16;

std::string Bar(const Tally& tally) {
  std::string bar = "<span class=bar>";
  const auto add = [&](const char* name, int count) {
    if (count == 0) return;
    absl::StrAppendFormat(&bar, R"(<i class=%s style="flex:%d" title="%d %s"></i>)", name, count,
                          count, name);
  };
  for (const char* name : kGradeNames) add(name, tally.Graded(name));
  add("waived", tally.waived);
  return bar + "</span>";
}

class Page {
 public:
  explicit Page(const CheckResult& result) : result_(result) {
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const Case& next = result.cases[i];
      std::string column = next.refuse ? "invalid" : analysis::TypeOf(next);
      if (std::count(columns_.begin(), columns_.end(), column) == 0) column = "other";
      cells_[next.subject][column].push_back(i);
      column_of_.push_back(column);
    }
    const auto is_unused = [&](const std::string& column) {
      return std::count(column_of_.begin(), column_of_.end(), column) == 0;
    };
    columns_.erase(std::remove_if(columns_.begin(), columns_.end(), is_unused), columns_.end());
  }

  std::string Text() {
    std::string page = absl::StrCat(
        "<!doctype html>\n<html lang=en><meta charset=utf-8>"
        "<meta name=viewport content=\"width=device-width\"><title>Etalon "
        "conformance</title>\n<style>",
        ReportFile("style"), "</style>\n<main><h1>", Summary(result_.Total()), "</h1>\n", Totals(),
        Grid());
    for (const TargetResult& target : result_.targets) page += Causes(target);
    return absl::StrCat(page, "</main>\n", panels_, "</html>\n");
  }

 private:
  size_t NumberOf(const TargetResult& target) const { return &target - result_.targets.data(); }

  // The letter that stands for it in the grid, if there are several.
  std::string Badge(const TargetResult& target) const {
    if (result_.targets.size() == 1) return "";
    return absl::StrFormat("<kbd>%c</kbd>", 'A' + NumberOf(target) % 26);
  }

  std::string PanelId(const TargetResult& target, size_t index) const {
    return absl::StrCat("p", NumberOf(target), "-",
                        cells_.at(result_.cases[index].subject).at(column_of_[index])[0]);
  }

  std::string Totals() const {
    std::string table = "<table class=totals><tr><th><th>";
    for (const char* name : kGradeNames)
      absl::StrAppend(&table, "<th><i class=", name, "></i>", name);
    table += "<th><i class=waived></i>waived\n";
    std::string remarks;
    for (const TargetResult& target : result_.targets) {
      absl::StrAppend(&table, "<tr><th>", Badge(target), Markup(target.target), "<td>",
                      Bar(target.tally));
      for (const char* name : kGradeNames)
        absl::StrAppend(&table, "<td>", target.tally.Graded(name));
      absl::StrAppend(&table, "<td>", target.tally.waived, "\n");
      for (const std::string& line : Remarks(result_, target)) {
        absl::StrAppend(&remarks, "<p class=remark>", Markup(line), "</p>\n");
      }
    }
    return absl::StrCat(table, "</table>\n", remarks);
  }

  std::string Grid() {
    std::string table =
        "<p class=hint>Choose a bar to see its cases. A number counts failures.</p>"
        "<table class=grid><tr><th>";
    for (const std::string& column : columns_) absl::StrAppend(&table, "<th>", column);
    for (const auto& [subject, row] : cells_) {
      absl::StrAppend(&table, "\n<tr><th>", Markup(subject));
      for (const std::string& column : columns_) {
        table += "<td>";
        if (row.count(column) == 0) continue;
        for (const TargetResult& target : result_.targets) table += Cell(target, row.at(column));
      }
    }
    return table + "</table>\n";
  }

  std::string Cell(const TargetResult& target, const Indices& cases) {
    Tally tally;
    for (const size_t i : cases) tally.Add(target.verdicts[i]);
    const std::string id = PanelId(target, cases[0]);
    absl::StrAppend(&panels_, "<aside id=", id, "><a class=close href=#closed>Close</a><h2>",
                    Markup(result_.cases[cases[0]].subject), ", ", column_of_[cases[0]], ", on ",
                    Markup(target.target), "</h2><p>", Summary(tally), "</p>", Bar(tally), "\n",
                    Panel(target, cases), "</aside>\n");
    return absl::StrCat("<a href=#", id, ">", Badge(target), Bar(tally), "<b>",
                        tally.failed > 0 ? absl::StrCat(tally.failed) : "", "</b></a>");
  }

  std::string Panel(const TargetResult& target, const Indices& cases) const {
    std::string text;
    for (const Cause& cause : target.causes) {
      Indices here;
      std::copy_if(cause.cases.begin(), cause.cases.end(), std::back_inserter(here),
                   [&](size_t i) { return std::binary_search(cases.begin(), cases.end(), i); });
      if (here.empty()) continue;
      absl::StrAppend(&text, "<h3>",
                      here.size() < cause.cases.size() ? absl::StrCat(here.size(), " of ") : "",
                      Markup(cause.Text()), "</h3>\n");
      // From the smallest to the largest. A middling one has the most telling picture.
      const size_t step = (here.size() + kMostPictured - 1) / kMostPictured;
      const size_t open = here.size() / 2 / step * step;
      text += Entry(target, here[open], true, true);
      for (const bool in_full : {true, false}) {
        for (size_t i = 0; i < here.size(); ++i) {
          if (i != open && (i % step == 0) == in_full)
            text += Entry(target, here[i], in_full, false);
        }
      }
    }
    // One example will do for what is no failure.
    std::map<std::string, Indices> others;
    for (const size_t i : cases) {
      const Verdict& verdict = target.verdicts[i];
      if (verdict.kind == Verdict::kFailed || verdict.grade == Grade::kExact) continue;
      others[verdict.kind == Verdict::kWaived ? "waived: " + target.waivers[verdict.waiver].reason
                                              : NameOf(verdict.grade)]
          .push_back(i);
    }
    for (const auto& [title, members] : others) {
      absl::StrAppend(&text, "<h3>", members.size(), " ", Markup(title), "</h3>\n",
                      Entry(target, members[0], true, false));
    }
    return text;
  }

  std::string Entry(const TargetResult& target, size_t index, bool in_full, bool is_open) const {
    const Verdict& verdict = target.verdicts[index];
    const Case& source = result_.cases[index];
    std::string text =
        absl::StrCat("<details", is_open ? " open" : "", "><summary>",
                     verdict.kind == Verdict::kFailed ? "FAILED " : "", Markup(source.name),
                     "</summary><p>", Markup(verdict.reason), "</p>");
    if (in_full) {
      if (verdict.difference) text += Picture(*verdict.difference);
      text += "<pre>";
      for (const absl::string_view line :
           absl::StrSplit(analysis::Describe(Culprit(source, verdict)), '\n', absl::SkipEmpty())) {
        text += Markup(std::string(line)) + "\n";
      }
      text += "</pre>";
    }
    return absl::StrCat(text, "<code>", Markup(RepeatCommand(result_, target, index)),
                        "</code></details>\n");
  }

  std::string Causes(const TargetResult& target) const {
    if (target.causes.empty()) return "";
    std::string list =
        absl::StrCat("<h2>", Badge(target), "What fails on ", Markup(target.target), "</h2><ul>\n");
    for (const Cause& cause : target.causes) {
      absl::StrAppend(&list, "<li><a href=#", PanelId(target, cause.cases[0]), ">",
                      Markup(cause.Text()), "</a>\n");
    }
    return list + "</ul>\n";
  }

  const CheckResult& result_;
  std::vector<std::string> columns_ = {"int8",  "int16", "float32", "uint8",
                                       "int32", "int64", "other",   "invalid"};
  std::vector<std::string> column_of_;
  std::map<std::string, std::map<std::string, Indices>> cells_;
  std::string panels_;
};

}  // namespace

std::string HtmlReport(const CheckResult& result) { return Page(result).Text(); }

}  // namespace etalon
