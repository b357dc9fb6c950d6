#include "conformance/execution/runner_executor.h"

#include "absl/strings/ascii.h"
#include "conformance/cases/errors.h"
#include "conformance/protocol/session.h"

namespace etalon {
namespace {

class RunnerExecutor final : public Executor {
 public:
  RunnerExecutor(const NamedTarget& target, const ExecutorOptions& options)
      : command_(target.kind == NamedTarget::kSerial ? "" : target.name),
        journal_(options.journal),
        session_(target.kind == NamedTarget::kSerial
                     ? protocol::SerialLine(target.name, options.serial, options.runner_timeout)
                     : protocol::CommandLine(target.name),
                 options.runner_timeout) {}

  absl::Status Start() { return session_.Start(); }
  std::string name() const override { return session_.name(); }
  absl::Status state() const override { return state_; }

  Outcome Run(const std::string& model, const std::vector<Array>& inputs, Mode /*mode*/) override {
    absl::StatusOr<protocol::Result> result = Ask(protocol::CaseMessage(model, inputs));
    state_.Update(result.status());
    if (!result.ok()) return {Outcome::kSkipped, std::string(result.status().message())};
    const std::string reason(absl::StripLeadingAsciiWhitespace(result->reason));
    switch (result->status) {
      case kEtalonRan:
        return {Outcome::kRan, "", std::move(result->outputs)};
      case kEtalonUnsupported:
        return {Outcome::kUnsupported, reason};
      case kEtalonRefused:
        return {Outcome::kRefused, reason};
      case kEtalonNoRoom:
        return {Outcome::kSkipped, "it does not fit the runner's memory"};
      default:
        return {Outcome::kBroke, reason.empty() ? "it crashed" : reason};
    }
  }

 private:
  absl::StatusOr<protocol::Result> Ask(const std::string& message) {
    if (journal_ == nullptr) return session_.Run(message);
    // A board may come back under another device name, but not with another name of its own.
    const std::string request = absl::StrCat(command_, name(), message);
    if (auto earlier = journal_->Find(request)) return *std::move(earlier);
    ETALON_ASSIGN(protocol::Result result, session_.Run(message));
    ETALON_TRY(journal_->Add(request, result));
    return result;
  }

  std::string command_;
  protocol::Journal* journal_;
  protocol::Session session_;
  absl::Status state_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Executor>> MakeRunnerExecutor(const NamedTarget& target,
                                                             const ExecutorOptions& options) {
  auto executor = std::make_unique<RunnerExecutor>(target, options);
  ETALON_TRY(executor->Start());
  return executor;
}

}  // namespace etalon
