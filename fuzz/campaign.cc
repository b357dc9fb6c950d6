#include "fuzz/campaign.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/generators/choices.h"
#include "fuzz/corpus.h"
#include "fuzz/feeder.h"
#include "fuzz/job_pool.h"

namespace etalon::fuzz {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Exit = ChildProcess::Exit;
using std::chrono::seconds;

// libFuzzer and feeders both begin lines with "#count".
int64_t CasesRun(const std::string& log) {
  int64_t most = 0;
  for (size_t at = log.find("\n#"); at != log.npos; at = log.find("\n#", at + 1)) {
    most = std::max<int64_t>(most, std::atoll(&log[at + 2]));
  }
  return most;
}

// A fuzzer on the host, or another target.
struct Lane {
  const Fuzzer* fuzzer;
  const NamedTarget* target;
  double weight;
  seconds given = {};

  const std::string& name() const { return fuzzer != nullptr ? fuzzer->name : target->name; }
};

class Campaign {
 public:
  explicit Campaign(const CampaignOptions& options)
      : options_(options),
        pool_(options.jobs),
        random_(options.seed),
        scratch_(fs::path(options.findings) / absl::StrCat(".pending", getpid())) {
    double fed_weight = 0;
    for (const Fuzzer* fuzzer : options.fuzzers) {
      if (options.on_host) lanes_.push_back({fuzzer, nullptr, static_cast<double>(fuzzer->weight)});
      if (!fuzzer->feeds_targets) continue;
      fed_.push_back(fuzzer);
      fed_weight += fuzzer->weight;
    }
    for (const NamedTarget& target : options.targets) {
      if (!fed_.empty())
        lanes_.push_back({nullptr, &target, fed_weight / 2 / options.targets.size()});
    }
    std::sort(lanes_.begin(), lanes_.end(),
              [](const Lane& a, const Lane& b) { return a.weight > b.weight; });
    for (const Lane& lane : lanes_) total_weight_ += lane.weight;
  }

  absl::StatusOr<CampaignResult> Run() {
    if (lanes_.empty()) return Error("the chosen fuzzers make no cases for the chosen targets");
    fs::create_directories(scratch_);
    const absl::Cleanup remove_scratch = [&] { fs::remove_all(scratch_); };
    ETALON_TRY(RunPhase("fuzzing", [&] { return NextTurn(); }));
    for (const Lane& lane : lanes_) {
      if (lane.given.count() == 0) result_.unvisited.push_back(lane.name());
      if (lane.fuzzer != nullptr) pool_.Queue(Minimizing(*lane.fuzzer));
    }
    ETALON_TRY(RunPhase("minimizing", [] { return std::nullopt; }));
    for (const Lane& lane : lanes_) {
      if (lane.target == nullptr || lane.target->is_foreign()) continue;
      pool_.Queue(
          Feeding(*lane.target, [&](Feeder& feeder) { feeder.FeedCorpus(fed_, options_.corpus); }));
    }
    ETALON_TRY(RunPhase("sending the corpus", [] { return std::nullopt; }));
    return result_;
  }

 private:
  absl::Status RunPhase(const char* phase, const std::function<std::optional<Job>()>& more) {
    Clock::time_point shown = Clock::now();
    ETALON_TRY(pool_.Run(more, [&] {
      if (Clock::now() - shown >= seconds(1))
        options_.show(StatusLine(phase)), shown = Clock::now();
      return trouble_.ok() && !options_.is_interrupted();
    }));
    return trouble_;
  }

  std::string StatusLine(const char* phase) const {
    int64_t cases = 0;
    for (const auto& [target, count] : result_.cases) cases += count;
    std::vector<std::string> names;
    for (const JobPool::Running& running : pool_.running()) {
      cases += CasesRun(running.process->Errors());
      names.push_back(running.job.name);
    }
    const auto text = [](auto time) {
      return absl::FormatDuration(absl::Trunc(absl::FromChrono(time), absl::Seconds(1)));
    };
    return absl::StrFormat("%s of %s, %d cases, %d findings; %s %s", text(Clock::now() - started_),
                           text(options_.time), cases, result_.findings.size(), phase,
                           absl::StrJoin(names, ", "));
  }

  // For the lane that is furthest behind its share.
  std::optional<Job> NextTurn() {
    const auto left = std::chrono::ceil<seconds>(started_ + options_.time - Clock::now());
    if (left.count() <= 0) return {};
    Lane& lane = *std::min_element(lanes_.begin(), lanes_.end(), [](const Lane& a, const Lane& b) {
      return a.given.count() / a.weight < b.given.count() / b.weight;
    });
    // Each turn starts by replaying the corpus, so turns are long, but the last must not crowd out
    // others.
    const auto share = std::chrono::floor<seconds>(options_.time * options_.jobs * 0.9 *
                                                   lane.weight / total_weight_);
    const seconds turn =
        std::min(std::clamp<seconds>(lane.given < share ? share - lane.given : share / 4,
                                     seconds(1), seconds(120)),
                 left);
    lane.given += turn;
    const uint64_t seed = random_.Next();
    if (lane.fuzzer != nullptr) return Fuzzing(*lane.fuzzer, seed, turn);
    return Feeding(*lane.target, [=](Feeder& feeder) { feeder.FeedFresh(fed_, seed, turn); });
  }

  fs::path NewScratch() {
    fs::path folder = scratch_ / std::to_string(++scratch_folders_);
    fs::create_directories(folder);
    return folder;
  }

  fs::path CorpusOf(const Fuzzer& fuzzer) const {
    fs::path folder = fs::path(options_.corpus) / fuzzer.name;
    fs::create_directories(folder);
    return folder;
  }

  // An input that fails is left in `pending`, under the fuzzer's name.
  auto LibFuzzer(const Fuzzer& fuzzer, const fs::path& pending,
                 std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {options_.program, "--" + fuzzer.name, "-max_len=8192", "-rss_limit_mb=2048",
                      "-print_funcs=0", absl::StrCat("-timeout=", kMostTimePerInput.count()),
                      absl::StrCat("-report_slow_units=", 2 * kMostTimePerInput.count()),
                      "-exact_artifact_path=" + (pending / fuzzer.name).string()});
    return [=] { return ChildProcess::Start(arguments); };
  }

  Job Fuzzing(const Fuzzer& fuzzer, uint64_t seed, seconds time) {
    const fs::path pending = NewScratch();
    return {fuzzer.name,
            LibFuzzer(fuzzer, pending,
                      {absl::StrCat("-seed=", seed % INT32_MAX + 1),
                       absl::StrCat("-max_total_time=", time.count()), CorpusOf(fuzzer)}),
            [=](const Exit& exit) { Conclude("host", pending, exit); }};
  }

  Job Minimizing(const Fuzzer& fuzzer) {
    const fs::path pending = NewScratch();
    const fs::path kept = NewScratch();
    const fs::path folder = CorpusOf(fuzzer);
    return {fuzzer.name, LibFuzzer(fuzzer, pending, {"-merge=1", kept, folder}),
            [=, examined = InputsIn(folder)](const Exit& exit) {
              if (exit.status == 0 && InputsIn(pending).empty())
                return KeepOnly(kept, examined, folder);
              Conclude("host", pending, exit);
            }};
  }

  Job Feeding(const NamedTarget& target, const std::function<void(Feeder&)>& feed) {
    const fs::path pending = NewScratch();
    const auto main = [=] {
      const auto executor = MakeExecutor(target, options_.checking.executors);
      if (!executor.ok()) return std::cerr << executor.status().message(), 2;
      Feeder feeder(target, **executor, options_.checking, options_.findings, pending);
      feed(feeder);
      std::cerr << (*executor)->state().message();
      return (*executor)->state().ok() ? 0 : 2;
    };
    return {target.name, [=] { return ChildProcess::Fork(main); },
            [=](const Exit& exit) { Conclude(target.name, pending, exit); }};
  }

  Job Saving(const fs::path& input, const std::string& log) {
    const std::string fuzzer = input.filename();
    const std::vector<std::string> command = {options_.program, "--" + fuzzer, "--save", input,
                                              options_.findings};
    return {"a finding of " + fuzzer, [=] { return ChildProcess::Start(command); },
            [=](const Exit& exit) {
              if (Record(exit.output)) return;
              // A time-out or a leak may not come again, or shrinking itself may have crashed.
              const std::string name = "unshrunk_" + fuzzer;
              trouble_.Update(WriteFiles(options_.findings,
                                         {{name + "/fuzz_input", ReadFile(input).value_or("")},
                                          {name + "/finding.txt", log + exit.errors}}));
              Record(fs::absolute(options_.findings) / name);
            }};
  }

  void Conclude(const std::string& target, const fs::path& pending, const Exit& exit) {
    result_.cases[target] += CasesRun(exit.errors);
    Record(exit.output);
    const std::vector<fs::path> failed = InputsIn(pending);
    for (const fs::path& input : failed) pool_.Queue(Saving(input, exit.errors));
    if (exit.status != 0 && failed.empty()) {
      // From its last count of cases on.
      const size_t last = exit.errors.rfind("\n#");
      trouble_.Update(Error("a job on ", target, " stopped: ",
                            exit.errors.substr(last == std::string::npos ? 0 : last + 1)));
    }
  }

  // Whether there were any.
  bool Record(const std::string& folders) {
    for (const absl::string_view folder : absl::StrSplit(folders, '\n', absl::SkipEmpty())) {
      ++result_.findings[std::string(folder)];
    }
    return !folders.empty();
  }

  const CampaignOptions& options_;
  const Clock::time_point started_ = Clock::now();
  JobPool pool_;
  generators::Random random_;
  fs::path scratch_;
  int scratch_folders_ = 0;
  std::vector<const Fuzzer*> fed_;
  std::vector<Lane> lanes_;
  double total_weight_ = 0;
  CampaignResult result_;
  absl::Status trouble_;
};

}  // namespace

absl::StatusOr<CampaignResult> RunCampaign(const CampaignOptions& options) {
  return Campaign(options).Run();
}

}  // namespace etalon::fuzz
