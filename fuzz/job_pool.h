// Keeps several child processes busy.
#ifndef FUZZ_JOB_POOL_H_
#define FUZZ_JOB_POOL_H_

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "platforms/child_process.h"

namespace etalon::fuzz {

struct Job {
  std::string name;
  std::function<absl::StatusOr<std::unique_ptr<ChildProcess>>()> start;
  std::function<void(const ChildProcess::Exit&)> finish;
};

class JobPool {
 public:
  struct Running {
    Job job;
    std::unique_ptr<ChildProcess> process;
  };

  explicit JobPool(size_t width) : width_(width) {}

  // Ahead of any that `more` gives.
  void Queue(Job job) { queued_.push_back(std::move(job)); }

  // Until there are no more jobs, or `tick`, which is called several times a second, returns false.
  absl::Status Run(const std::function<std::optional<Job>()>& more,
                   const std::function<bool()>& tick);

  const std::list<Running>& running() const { return running_; }

 private:
  size_t width_;
  std::list<Job> queued_;
  std::list<Running> running_;
};

}  // namespace etalon::fuzz

#endif  // FUZZ_JOB_POOL_H_
