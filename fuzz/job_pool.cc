#include "fuzz/job_pool.h"

#include "conformance/cases/errors.h"

namespace etalon::fuzz {

absl::Status JobPool::Run(const std::function<std::optional<Job>()>& more,
                          const std::function<bool()>& tick) {
  while (tick()) {
    while (running_.size() < width_) {
      if (queued_.empty()) {
        std::optional<Job> next = more();
        if (!next) break;
        Queue(*std::move(next));
      }
      ETALON_ASSIGN(std::unique_ptr<ChildProcess> process, queued_.front().start());
      running_.push_back({std::move(queued_.front()), std::move(process)});
      queued_.pop_front();
    }
    if (running_.empty()) break;
    const auto patience = std::chrono::milliseconds(100) / running_.size();
    for (auto next = running_.begin(); next != running_.end();) {
      const auto exit = next->process->Finish(std::chrono::steady_clock::now() + patience);
      if (exit.ok()) next->job.finish(*exit);
      next = exit.ok() ? running_.erase(next) : std::next(next);
    }
  }
  queued_.clear();
  running_.clear();
  return absl::OkStatus();
}

}  // namespace etalon::fuzz
