#include "conformance/checking/check.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "absl/strings/str_format.h"
#include "conformance/cases/errors.h"
#include "conformance/checking/judge.h"
#include "conformance/checking/table.h"

namespace etalon {
namespace {

using Clock = std::chrono::steady_clock;

// A live count on a terminal; elsewhere, a line for each target, and one a minute.
class Progress {
 public:
  Progress(std::FILE* stream, size_t total)
      : stream_(stream),
        is_live_(stream != nullptr && isatty(fileno(stream)) != 0),
        total_(total) {}
  ~Progress() {
    if (is_live_) std::fputs("\r\033[K", stream_);
  }

  void Advance(const TargetResult& target) {
    ++done_;
    const bool is_done = static_cast<size_t>(target.tally.total()) == target.verdicts.size();
    const bool is_due = Clock::now() - shown_ > std::chrono::milliseconds(is_live_ ? 100 : 60000);
    const bool is_news = is_due || (is_done && total_ >= 1000);
    if (stream_ == nullptr || !is_news) return;
    shown_ = Clock::now();
    absl::FPrintF(stream_, "%s%d of %d checked (%s%s)%s", is_live_ ? "\r\033[K" : "", done_, total_,
                  Printable(target.target), is_done ? " is done" : "", is_live_ ? "" : "\n");
  }

 private:
  std::FILE* stream_;
  bool is_live_;
  size_t total_;
  size_t done_ = 0;
  Clock::time_point shown_ = Clock::now();
};

// Each worker takes the next case that no other has taken.
class TargetChecker {
 public:
  TargetChecker(const std::vector<Case>& cases, const NamedTarget& target,
                const CheckOptions& options, TargetResult& result, Progress& progress)
      : cases_(cases), target_(target), options_(options), result_(result), progress_(progress) {
    // An invalid model that a runner accepts may corrupt its memory, so those come last.
    for (const bool refuse : {false, true}) {
      for (size_t i = 0; i < cases.size(); ++i) {
        if (cases[i].refuse == refuse) order_.push_back(i);
      }
    }
  }

  void Run(absl::StatusOr<std::unique_ptr<Executor>> first) {
    if (!first.ok()) {
      result_.skip_reason = std::string(first.status().message());
      for (const size_t i : order_)
        Record(i, {Verdict::kSkipped, result_.skip_reason, Grade::kNotRun});
      return;
    }
    constexpr size_t kMostWorkers = 16;
    const size_t jobs =
        target_.kind == NamedTarget::kSerial ? 1
        : target_.is_foreign()
            ? options_.runner_jobs
            : std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMostWorkers);
    std::vector<std::thread> others;
    while (others.size() + 1 < std::min(jobs, order_.size())) {
      others.emplace_back([&] {
        if (const auto executor = MakeExecutor(target_, options_.executors); executor.ok()) {
          Work(**executor);
        }
      });
    }
    Work(**first);
    for (std::thread& other : others) other.join();
  }

 private:
  void Work(Executor& executor) {
    for (size_t turn; (turn = taken_++) < order_.size();) {
      const Case& next = cases_[order_[turn]];
      Record(order_[turn], target_.is_foreign() ? options_.standard.Examine(executor, next)
                                                : Judge(next, executor.Run(next.model, next.inputs,
                                                                           Mode::kScrutinize)));
    }
    const std::lock_guard lock(mutex_);
    if (!executor.state().ok()) result_.skip_reason = std::string(executor.state().message());
  }

  void Record(size_t index, Verdict verdict) {
    const std::lock_guard lock(mutex_);
    result_.tally.Add(verdict);
    result_.verdicts[index] = std::move(verdict);
    progress_.Advance(result_);
  }

  const std::vector<Case>& cases_;
  const NamedTarget& target_;
  const CheckOptions& options_;
  TargetResult& result_;
  Progress& progress_;
  std::vector<size_t> order_;
  std::atomic<size_t> taken_ = 0;
  std::mutex mutex_;
};

std::vector<TargetResult::WaiverUse> CountWaivers(const std::vector<Waiver>& waivers,
                                                  const std::vector<Case>& cases,
                                                  const std::vector<Verdict>& verdicts) {
  std::vector<TargetResult::WaiverUse> uses(waivers.size());
  for (size_t i = 0; i < waivers.size(); ++i) uses[i].reason = waivers[i].reason;
  for (const Verdict& verdict : verdicts) {
    if (verdict.kind == Verdict::kWaived) ++uses[verdict.waiver].waived;
  }
  std::vector<size_t> idle;
  for (size_t w = 0; w < uses.size(); ++w) {
    if (uses[w].waived == 0) idle.push_back(w);
  }
  for (size_t i = 0; i < cases.size() && !idle.empty(); ++i) {
    const bool passed = verdicts[i].kind == Verdict::kPassed;
    if (!passed && verdicts[i].kind != Verdict::kWaived) continue;
    const analysis::Facts facts =
        analysis::FactsOf(passed ? cases[i] : Culprit(cases[i], verdicts[i]));
    for (auto w = idle.begin(); w != idle.end();) {
      const bool covers = waivers[*w].Covers(facts);
      if (covers) uses[*w].passed = passed ? uses[*w].passed + 1 : 0;
      // An earlier waiver took its failure, so it is not stale.
      w = covers && !passed ? idle.erase(w) : w + 1;
    }
  }
  return uses;
}

// Reports need a different name for each.
std::string UniqueName(const std::string& name, const std::vector<TargetResult>& earlier) {
  for (int number = 1;; ++number) {
    std::string next = number == 1 ? name : absl::StrCat(name, " ", number);
    const auto has_it = [&](const TargetResult& other) { return other.target == next; };
    if (std::none_of(earlier.begin(), earlier.end(), has_it)) return next;
  }
}

}  // namespace

void Tally::Add(const Verdict& verdict) {
  int* const counts[] = {&passed, &failed, &skipped, &waived};
  ++*counts[verdict.kind];
  if (verdict.kind != Verdict::kWaived) ++grades[NameOf(verdict.grade)];
}

Tally CheckResult::Total() const {
  Tally total;
  for (const TargetResult& target : targets) {
    for (const Verdict& verdict : target.verdicts) total.Add(verdict);
  }
  return total;
}

std::string FlagsOf(const NamedTarget& target, const CheckOptions& options) {
  if (!target.is_foreign()) return "--target " + target.name;
  return absl::StrCat(target.kind == NamedTarget::kSerial ? "--serial " : "--runner ",
                      ShellWord(target.name), options.runner_flags);
}

absl::StatusOr<CheckResult> Check(const std::vector<Case>& cases,
                                  const std::vector<NamedTarget>& targets,
                                  const CheckOptions& options) {
  CheckResult result = {cases, {}};
  Progress progress(options.progress, targets.size() * cases.size());
  // Runners start first, so that a wrong command costs no time.
  std::vector<std::unique_ptr<Executor>> runners(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!targets[i].is_foreign()) continue;
    ETALON_ASSIGN(runners[i], In(targets[i].name, MakeExecutor(targets[i], options.executors)));
  }
  for (size_t i = 0; i < targets.size(); ++i) {
    const NamedTarget& target = targets[i];
    const bool has_name = target.is_foreign() && !runners[i]->name().empty();
    TargetResult next = {UniqueName(has_name ? runners[i]->name() : target.name, result.targets),
                         FlagsOf(target, options), std::vector<Verdict>(cases.size())};
    next.is_foreign = target.is_foreign();
    TargetChecker(cases, target, options, next, progress)
        .Run(target.is_foreign() ? std::move(runners[i]) : MakeExecutor(target, options.executors));
    next.causes = FindCauses(cases, next.verdicts);
    if (next.is_foreign)
      next.waivers = CountWaivers(options.standard.waivers, cases, next.verdicts);
    result.targets.push_back(std::move(next));
  }
  return result;
}

}  // namespace etalon
