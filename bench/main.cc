// Prints how many times faster Etalon is than TFLM with CMSIS-NN, and than LiteRT.
#include <cmath>
#include <filesystem>
#include <iostream>

#include "CLI/CLI.hpp"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "bench/peers.h"
#include "conformance/built_in.h"
#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "conformance/checking/judge.h"
#include "conformance/checking/table.h"

namespace etalon::bench {
namespace {

struct Arguments {
  std::string cases;
  std::string counts;
  std::string filter;
  std::vector<std::string> targets = {"cortex-m4", "cortex-m55", "host"};
};

struct Comparison {
  double peer = INFINITY;
  double ours = INFINITY;
};

std::string FamilyOf(const Case& workload) {
  if (absl::StartsWith(workload.subject, "ADD")) return "add";
  if (workload.subject == "BATCH_MATMUL") return "matmul";
  for (const char* mover : {"TRANSPOSE", "REVERSE_V2", "BATCH_TO_SPACE_ND", "SPACE_TO_BATCH_ND"}) {
    if (workload.subject == mover) return "data movement";
  }
  return workload.subject;
}

class Comparer {
 public:
  Comparer(const NamedTarget& target, Executor& executor, const InstructionCounts& counts)
      : target_(target), executor_(executor), counts_(counts) {}

  // The peer's figure stays infinite if it has none.
  absl::StatusOr<Comparison> Compare(const Case& workload) {
    Comparison comparison;
    if (target_.kind == NamedTarget::kDevice) {
      const auto count =
          counts_.find({workload.name, std::string(absl::StripSuffix(target_.name, "-gcc"))});
      if (count != counts_.end()) comparison.peer = count->second;
      ETALON_ASSIGN(comparison.ours, Measure(workload));
      return comparison;
    }
    if (!litert_) {
      ETALON_ASSIGN(litert_, LiteRt::Prepare());
    }
    // Taking turns evens out what else the machine is doing.
    for (int round = 0; round < 3; ++round) {
      ETALON_ASSIGN(const std::optional<double> peer, litert_->Nanoseconds(workload));
      ETALON_ASSIGN(const double ours, Measure(workload));
      comparison = {std::min(comparison.peer, peer.value_or(INFINITY)),
                    std::min(comparison.ours, ours)};
    }
    return comparison;
  }

 private:
  absl::StatusOr<double> Measure(const Case& workload) {
    const Outcome outcome = executor_.Run(workload.model, workload.inputs, Mode::kMeasure);
    const Verdict verdict = Judge(workload, outcome);
    if (verdict.kind != Verdict::kPassed)
      return Error(workload.name, " on ", target_.name, ": ", verdict.reason);
    return std::max<double>(outcome.cost, 1);
  }

  const NamedTarget& target_;
  Executor& executor_;
  const InstructionCounts& counts_;
  std::optional<LiteRt> litert_;
};

std::string GeometricMean(const std::vector<double>& ratios) {
  double logarithms = 0;
  for (const double ratio : ratios) logarithms += std::log(ratio);
  return ratios.empty() ? "" : absl::StrFormat("%.2f", std::exp(logarithms / ratios.size()));
}

absl::Status Print(const Arguments& arguments) {
  ETALON_ASSIGN(const std::vector<NamedTarget> targets, FindTargets(arguments.targets));
  ETALON_ASSIGN(std::vector<Case> workloads, ReadCases(arguments.cases));
  ETALON_TRY(FilterCases(arguments.filter, workloads));
  InstructionCounts counts;
  if (!arguments.counts.empty()) {
    ETALON_ASSIGN(counts, ReadInstructionCounts(arguments.counts));
  }
  std::vector<Row> rows = {{""}, {"workload"}};
  std::map<std::string, Row> means;
  for (const Case& workload : workloads) {
    rows.push_back({workload.name});
    means[FamilyOf(workload)] = {"geometric mean: " + FamilyOf(workload)};
  }
  Row overall = {"geometric mean"};
  for (const NamedTarget& target : targets) {
    ETALON_ASSIGN(const auto executor, In(target.name, MakeExecutor(target, {HarnessFirmware})));
    Comparer comparer(target, *executor, counts);
    const bool is_device = target.kind == NamedTarget::kDevice;
    rows[0].insert(rows[0].end(), {target.name, is_device ? "instr." : "ns", ""});
    rows[1].insert(rows[1].end(), {is_device ? "TFLM" : "LiteRT", "Etalon", "ratio"});
    std::map<std::string, std::vector<double>> families;
    std::vector<double> all;
    for (size_t i = 0; i < workloads.size(); ++i) {
      ETALON_ASSIGN(const Comparison figures, comparer.Compare(workloads[i]));
      const bool compared = std::isfinite(figures.peer);
      const double ratio = figures.peer / figures.ours;
      rows[i + 2].insert(rows[i + 2].end(), {compared ? absl::StrFormat("%.0f", figures.peer) : "-",
                                             absl::StrFormat("%.0f", figures.ours),
                                             compared ? absl::StrFormat("%.2f", ratio) : "-"});
      if (!compared) continue;
      families[FamilyOf(workloads[i])].push_back(ratio);
      all.push_back(ratio);
    }
    for (auto& [family, row] : means)
      row.insert(row.end(), {"", "", GeometricMean(families[family])});
    overall.insert(overall.end(), {"", "", GeometricMean(all)});
  }
  for (const auto& [family, row] : means) rows.push_back(row);
  rows.push_back(overall);
  std::cout << FormatTable(rows);
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Compares Etalon's speed with its peers'. Ratios are peer / Etalon.", "bench");
  app.add_option("cases", arguments.cases, "A folder of case folders, or a suite file")->required();
  app.add_option("--counts", arguments.counts, "The peer's Cortex-M instruction counts, as TSV");
  app.add_option("--filter", arguments.filter, "A part of the cases' names, or a glob");
  app.add_option("--target", arguments.targets)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  if (const char* const folder = std::getenv("BUILD_WORKING_DIRECTORY"))
    std::filesystem::current_path(folder);
  const absl::Status status = Print(arguments);
  if (!status.ok()) std::cerr << "bench: " << status.message() << "\n";
  return status.ok() ? 0 : 2;
}

}  // namespace
}  // namespace etalon::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  return etalon::bench::Main(argc, argv);
}
