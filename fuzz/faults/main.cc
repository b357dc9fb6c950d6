// Plants faults in the kernels, one at a time, and reports which of them the vectors catch.
#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "CLI/CLI.hpp"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "conformance/cases/array.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/checking/table.h"
#include "conformance/harness/hash.h"
#include "fuzz/faults/workbench.h"
#include "nlohmann/json.hpp"

namespace etalon::faults {
namespace {

namespace fs = std::filesystem;

struct Area {
  const char* name;
  int share;  // Of a hundred mechanical faults.
  std::vector<const char*> files;
  std::vector<Stage> stages;  // The cheapest first.

  bool Has(const std::string& file) const {
    return std::any_of(files.begin(), files.end(), [&](const char* pattern) {
      return fnmatch(pattern, file.c_str(), FNM_PATHNAME) == 0;
    });
  }
};

std::vector<Area> Areas() {
  const std::vector<Stage> all = {Stage::kHost, Stage::kSanitizedHost, Stage::kM4, Stage::kM55};
  return {{"plans",
           26,
           {"kernels/*.cc", "kernels/core/fixed_point.cc", "kernels/core/transcendental.cc"},
           all},
          {"engines", 22, {"kernels/engines/*.cc"}, all},
          {"portable loops",
           16,
           {"kernels/loops/portable/*.cc", "kernels/loops/portable/scalar_*.h",
            "kernels/loops/lanes/*"},
           {Stage::kHost, Stage::kSanitizedHost, Stage::kM0Plus}},
          {"DSP loops", 12, {"kernels/loops/dsp/*.cc"}, {Stage::kM4}},
          {"Helium loops",
           12,
           {"kernels/loops/helium/*.cc", "kernels/loops/helium/vectors.h"},
           {Stage::kM55}},
          {"x86 loops", 12, {"kernels/loops/x86/*.inc"}, {Stage::kHost, Stage::kSanitizedHost}}};
}

struct Fault {
  std::string file;
  Mutation mutation;
};

struct Arguments {
  int count = 100;
  int seed = 0;
  std::string only;
  std::string scratch = fs::temp_directory_path() / "etalon-faults";
};

class Trial {
 public:
  Trial(const Arguments& arguments, fs::path repository)
      : arguments_(arguments),
        repository_(std::move(repository)),
        bench_(fs::absolute(arguments.scratch), fs::canonical("conformance/built_in.suite")) {}

  absl::StatusOr<int> Run() {
    ETALON_ASSIGN(const std::string classic, ReadFile("fuzz/faults/classic.json"));
    ETALON_ASSIGN(const std::string equivalent, ReadFile("fuzz/faults/equivalent.json"));
    for (const nlohmann::json& entry : nlohmann::json::parse(equivalent)) {
      reasons_[{entry.at("file"), entry.at("mutant")}] = entry.at("reason");
    }
    for (const auto& entry : fs::recursive_directory_iterator(repository_ / "kernels")) {
      if (!entry.is_regular_file()) continue;
      ETALON_ASSIGN(sources_[entry.path().lexically_relative(repository_)], ReadFile(entry.path()));
    }
    ETALON_TRY(bench_.Copy(repository_));
    const absl::Cleanup stop = [&] { bench_.StopBazel(); };

    std::vector<Row> rows = {{"area", "planted", "caught", "equivalent", "missed"}};
    int missed = 0;
    for (const Area& area : Areas()) {
      tally_ = {};
      ETALON_TRY(PlantClassics(area, nlohmann::json::parse(classic)));
      ETALON_TRY(PlantSample(area));
      rows.push_back({area.name, absl::StrCat(tally_.caught + tally_.equivalent + tally_.missed),
                      absl::StrCat(tally_.caught), absl::StrCat(tally_.equivalent),
                      absl::StrCat(tally_.missed)});
      missed += tally_.missed;
    }
    std::cout << "\n" << FormatTable(rows);
    return missed == 0 ? 0 : 1;
  }

 private:
  absl::Status PlantClassics(const Area& area, const nlohmann::json& classics) {
    for (const nlohmann::json& entry : classics) {
      const std::string file = entry.at("file");
      const std::string from = entry.at("from");
      if (!area.Has(file)) continue;
      const size_t offset = sources_[file].find(from);
      if (offset == std::string::npos)
        return Error("classic.json is stale: ", file, " lacks ", from);
      ETALON_ASSIGN(const bool compiled,
                    Plant(area, {file, {entry.at("name"), offset, from.size(), entry.at("to")}}));
      if (!compiled)
        return Error("classic.json is stale: its change of ", from, " does not compile");
    }
    return absl::OkStatus();
  }

  // The kinds take turns. The order comes from the mutants' own text, so that a change elsewhere in
  // the source leaves the sample as it was.
  absl::Status PlantSample(const Area& area) {
    std::map<std::string, std::map<uint64_t, Fault>> kinds;
    for (const auto& [file, source] : sources_) {
      if (!area.Has(file)) continue;
      for (const Mutation& mutation : MutationsOf(source)) {
        Hash hash;
        hash.Add(AsBytes(absl::StrCat(arguments_.seed, mutation.Line(source), file)));
        kinds[mutation.kind].try_emplace(hash.value(), Fault{file, mutation});
      }
    }
    auto kind = kinds.begin();
    for (int left = (arguments_.count * area.share + 99) / 100; left > 0 && !kinds.empty();) {
      ETALON_ASSIGN(const bool compiled,
                    Plant(area, kind->second.extract(kind->second.begin()).mapped()));
      if (compiled) --left;
      kind = kind->second.empty() ? kinds.erase(kind) : std::next(kind, compiled ? 1 : 0);
      if (kind == kinds.end()) kind = kinds.begin();
    }
    return absl::OkStatus();
  }

  // Whether it compiled.
  absl::StatusOr<bool> Plant(const Area& area, const Fault& fault) {
    const std::string& source = sources_[fault.file];
    const std::string mutant = fault.mutation.Line(source);
    const std::string title = absl::StrCat(fault.file, ":", fault.mutation.LineNumber(source), " (",
                                           fault.mutation.kind, ") ", mutant);
    if (!absl::StrContains(title, arguments_.only)) return true;
    ETALON_ASSIGN(const Fate fate, bench_.Plant(fault.file, fault.mutation, area.stages));
    if (fate.kind == Fate::kDoesNotCompile) return false;
    const auto reason = reasons_.find({fault.file, mutant});
    std::cout << title << "\n  ";
    if (fate.kind == Fate::kCaught) {
      ++tally_.caught;
      std::cout << "caught by " << Printable(fate.how);
    } else if (fate.kind == Fate::kSameCode || reason != reasons_.end()) {
      ++tally_.equivalent;
      std::cout << "equivalent: "
                << (fate.kind == Fate::kSameCode ? "the machine code is the same" : reason->second);
    } else {
      ++tally_.missed;
      std::cout << "MISSED";
    }
    std::cout << "\n" << std::flush;
    return true;
  }

  const Arguments& arguments_;
  fs::path repository_;
  Workbench bench_;
  std::map<std::string, std::string> sources_;
  std::map<std::pair<std::string, std::string>, std::string> reasons_;
  struct {
    int caught, equivalent, missed;
  } tally_ = {};
};

int Main(int argc, char** argv) {
  Arguments arguments;
  CLI::App app(
      "Plants faults in a copy of the source. Exit status 1 means that the vectors missed one.",
      "./bazelw run //fuzz/faults --");
  app.option_defaults()->always_capture_default();
  app.add_option("--count", arguments.count, "Mechanical faults, besides the classic ones")
      ->check(CLI::Range(0, 100000));
  app.add_option("--seed", arguments.seed, "Chooses the sample");
  app.add_option("--only", arguments.only,
                 "Plants only the faults whose first line in the report has this text");
  app.add_option("--scratch", arguments.scratch,
                 "Keeps the copy and its build, in source/ and bazel/");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const char* const repository = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  const absl::StatusOr<int> status = repository != nullptr ? Trial(arguments, repository).Run()
                                                           : Error("start it with ./bazelw run");
  if (!status.ok()) std::cerr << "faults: " << status.status().message() << "\n";
  return status.value_or(2);
}

}  // namespace
}  // namespace etalon::faults

int main(int argc, char** argv) {
  try {
    return etalon::faults::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "faults: " << error.what() << "\n";
    return 2;
  }
}
