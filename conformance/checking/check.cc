#include "conformance/checking/check.h"

#include <unistd.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "absl/strings/str_format.h"

namespace etalon {
namespace {

// A live count on a terminal; elsewhere, a line for each target.
class Progress {
 public:
  Progress(std::FILE* stream, size_t total)
      : stream_(stream),
        is_live_(stream != nullptr && isatty(fileno(stream)) != 0),
        total_(total) {}
  ~Progress() {
    if (is_live_) std::fputs("\r\033[K", stream_);
  }

  void Advance(const std::string& target, bool target_is_done) {
    ++done_;
    if (is_live_ && (done_ % 64 == 0 || target_is_done)) {
      absl::FPrintF(stream_, "\r\033[K%d of %d checked (%s)", done_, total_, target);
    } else if (stream_ != nullptr && target_is_done) {
      absl::FPrintF(stream_, "%d of %d checked (%s is done)\n", done_, total_, target);
    }
  }

 private:
  std::FILE* stream_;
  bool is_live_;
  size_t total_;
  size_t done_ = 0;
};

// Each worker goes through the targets in order, and takes the next case that no other has taken.
class Checker {
 public:
  Checker(CheckResult& result, const std::vector<NamedTarget>& targets,
          const ExecutorOptions& options, std::FILE* progress)
      : result_(result),
        targets_(targets),
        options_(options),
        taken_(targets.size()),
        progress_(targets.size() * result.cases.size() >= 1000 ? progress : nullptr,
                  targets.size() * result.cases.size()) {}

  void Work() {
    const std::vector<Case>& cases = result_.cases;
    for (size_t target = 0; target < targets_.size(); ++target) {
      size_t index = taken_[target]++;
      if (index >= cases.size()) continue;
      const auto executor = MakeExecutor(targets_[target], options_);
      for (; index < cases.size(); index = taken_[target]++) {
        const Case& next = cases[index];
        Verdict verdict =
            executor.ok()
                ? Judge(next, (*executor)->Run(next.model, next.inputs, Mode::kScrutinize))
                : Verdict{Verdict::kSkipped, std::string(executor.status().message())};
        Record(result_.targets[target], index, std::move(verdict), executor.ok());
      }
    }
  }

 private:
  void Record(TargetResult& target, size_t index, Verdict verdict, bool target_runs) {
    const std::lock_guard lock(mutex_);
    if (!target_runs) target.skip_reason = verdict.reason;
    target.tally.Add(verdict);
    target.verdicts[index] = std::move(verdict);
    const size_t judged = target.tally.passed + target.tally.failed + target.tally.skipped;
    progress_.Advance(target.target, judged == target.verdicts.size());
  }

  CheckResult& result_;
  const std::vector<NamedTarget>& targets_;
  const ExecutorOptions& options_;
  std::vector<std::atomic<size_t>> taken_;
  std::mutex mutex_;
  Progress progress_;
};

}  // namespace

Tally CheckResult::Total() const {
  Tally total;
  for (const TargetResult& target : targets) {
    for (const Verdict& verdict : target.verdicts) total.Add(verdict);
  }
  return total;
}

CheckResult Check(const std::vector<Case>& cases, const std::vector<NamedTarget>& targets,
                  const ExecutorOptions& options, std::FILE* progress) {
  CheckResult result = {cases, {}};
  for (const NamedTarget& target : targets) {
    result.targets.push_back({target.name, "", std::vector<Verdict>(cases.size()), {}});
  }
  Checker checker(result, targets, options, progress);
  constexpr unsigned kMostWorkers = 16;
  std::vector<std::thread> workers(
      std::clamp(std::thread::hardware_concurrency(), 1U, kMostWorkers));
  for (std::thread& worker : workers) worker = std::thread(&Checker::Work, &checker);
  for (std::thread& worker : workers) worker.join();
  return result;
}

}  // namespace etalon
