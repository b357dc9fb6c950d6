// Executors that run Etalon's runtime through the harness.
#ifndef CONFORMANCE_EXECUTION_HARNESS_EXECUTOR_H_
#define CONFORMANCE_EXECUTION_HARNESS_EXECUTOR_H_

#include <memory>
#include <string>
#include <vector>

#include "conformance/execution/executor.h"

namespace etalon {

class HarnessExecutor : public Executor {
 public:
  Outcome Run(const std::string& model, const std::vector<Array>& inputs, Mode mode) final;

 protected:
  struct Frame {
    harness::Tag tag;
    std::string payload;
  };

  explicit HarnessExecutor(Target target) : target_(target) {}

  // The whole reply, or why the harness gave none.
  virtual absl::StatusOr<std::vector<Frame>> Exchange(const harness::Request& request,
                                                      const std::string& model,
                                                      const std::string& inputs) = 0;

 private:
  Target target_;
};

// For any target: plans for another processor run on portable code.
std::unique_ptr<Executor> MakeHostExecutor(Target target);
absl::StatusOr<std::unique_ptr<Executor>> MakeDeviceExecutor(const NamedTarget& target,
                                                             const ExecutorOptions& options);

}  // namespace etalon

#endif  // CONFORMANCE_EXECUTION_HARNESS_EXECUTOR_H_
