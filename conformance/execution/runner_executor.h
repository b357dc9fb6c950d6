// Runs cases on someone else's runtime, through the protocol.

#ifndef CONFORMANCE_EXECUTION_RUNNER_EXECUTOR_H_
#define CONFORMANCE_EXECUTION_RUNNER_EXECUTOR_H_

#include "conformance/execution/executor.h"

namespace etalon {

absl::StatusOr<std::unique_ptr<Executor>> MakeRunnerExecutor(const NamedTarget& target,
                                                             const ExecutorOptions& options);

}  // namespace etalon

#endif  // CONFORMANCE_EXECUTION_RUNNER_EXECUTOR_H_
