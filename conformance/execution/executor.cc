#include "conformance/execution/executor.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "conformance/cases/errors.h"
#include "conformance/execution/harness_executor.h"
#include "conformance/execution/runner_executor.h"
#include "conformance/reference/graph.h"

namespace etalon {
namespace {

class ReferenceExecutor final : public Executor {
 public:
  Outcome Run(const std::string& model, const std::vector<Array>& inputs, Mode mode) override {
    const auto start = std::chrono::steady_clock::now();
    auto run = reference::RunGraph(model, inputs);
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    if (!run.ok()) {
      return {absl::IsFailedPrecondition(run.status()) ? Outcome::kUnfitInputs : Outcome::kRefused,
              std::string(run.status().message())};
    }
    Outcome outcome = {Outcome::kRan, {}, std::move(run->outputs)};
    outcome.cost = elapsed.count();
    for (size_t i = 0; mode == Mode::kTrace && i < run->steps.size(); ++i) {
      outcome.steps.push_back({static_cast<int32_t>(i), run->tensors.at(run->steps[i])});
    }
    return outcome;
  }
};

}  // namespace

absl::StatusOr<std::vector<NamedTarget>> FindTargets(const std::vector<std::string>& names) {
  const std::vector<NamedTarget> known = {
      {"host", NamedTarget::kHost, NativeTarget()},
      {"reference", NamedTarget::kReference, Target::kPortable},
      {"portable", NamedTarget::kHost, Target::kPortable},
      {"x86-avx2", NamedTarget::kHost, Target::kX86Avx2},
      {"x86-avx512", NamedTarget::kHost, Target::kX86Avx512},
      {"cortex-m0plus", NamedTarget::kDevice, Target::kPortable},
      {"cortex-m4", NamedTarget::kDevice, Target::kArmDsp},
      {"cortex-m4-gcc", NamedTarget::kDevice, Target::kArmDsp},
      {"cortex-m7", NamedTarget::kDevice, Target::kArmDsp},
      {"cortex-m33", NamedTarget::kDevice, Target::kArmDsp},
      {"cortex-m55", NamedTarget::kDevice, Target::kHelium},
      {"cortex-m55-gcc", NamedTarget::kDevice, Target::kHelium}};
  std::vector<NamedTarget> found;
  for (const std::string& name : names) {
    const auto match = std::find_if(known.begin(), known.end(),
                                    [&](const NamedTarget& t) { return t.name == name; });
    if (name == "all") {
      found.insert(found.end(), known.begin() + 1, known.end());
    } else if (match != known.end()) {
      found.push_back(*match);
    } else {
      return Error("unknown target '", name, "'; the targets are ",
                   absl::StrJoin(known, ", ",
                                 [](std::string* text, const NamedTarget& t) { *text += t.name; }));
    }
  }
  return found;
}

absl::StatusOr<std::unique_ptr<Executor>> MakeExecutor(const NamedTarget& target,
                                                       const ExecutorOptions& options) {
  switch (target.kind) {
    case NamedTarget::kReference:
      return std::make_unique<ReferenceExecutor>();
    case NamedTarget::kHost:
      if (!RunsNatively(target.target)) return Error("this processor lacks its instructions");
      return MakeHostExecutor(target.target);
    case NamedTarget::kDevice:
      return MakeDeviceExecutor(target, options);
    default:
      return MakeRunnerExecutor(target, options);
  }
}

}  // namespace etalon
