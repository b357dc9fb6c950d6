#include "conformance/protocol/line.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "conformance/cases/errors.h"
#include "kernels/core/status.h"
#include "platforms/child_process.h"

namespace etalon::protocol {
namespace {

// If this program is killed, all that the command started ends too. An emulator would spin on.
constexpr char kSupervisor[] =
    R"(trap 'kill -KILL 0' TERM; exec 3<&0; bash -c "$1" <&3 3<&- & exec <&- >&- 2>&- 3<&-; wait $!)";

class ChildLine final : public Line {
 public:
  explicit ChildLine(std::string command) : command_(std::move(command)) {}

  absl::Status Open(bool /*after_failure*/) override {
    child_.reset();
    ETALON_ASSIGN(child_, ChildProcess::Start({"sh", "-c", kSupervisor, "sh", command_}));
    return absl::OkStatus();
  }

  std::string TakeLog() override { return child_ != nullptr ? child_->TakeErrors() : ""; }

 private:
  int reader() const override { return child_->output().number(); }
  int writer() const override { return child_->input().number(); }

  std::string WhyClosed() override {
    const auto exit = child_->Finish(Clock::now() + std::chrono::seconds(1));
    return exit.ok() ? exit->Describe() : "it closed its standard streams";
  }

  std::string command_;
  std::unique_ptr<ChildProcess> child_;
};

}  // namespace

absl::StatusOr<std::string> Line::Transfer(std::string& outgoing, Clock::time_point deadline) {
  absl::string_view unsent = outgoing;
  std::string arrived;
  // Both ways at once, since a runner may log before it has read everything.
  while (arrived.empty()) {
    const int64_t milliseconds =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (milliseconds <= 0) break;
    pollfd ends[] = {{reader(), POLLIN, 0}, {unsent.empty() ? -1 : writer(), POLLOUT, 0}};
    poll(ends, 2, std::min<int64_t>(milliseconds, 60000));
    if (ends[0].revents != 0) {
      char buffer[1 << 16];
      const ssize_t count = read(reader(), buffer, sizeof(buffer));
      if (count == 0 || (count < 0 && errno != EAGAIN)) return Error(WhyClosed());
      arrived.assign(buffer, std::max<ssize_t>(count, 0));
    }
    if (ends[1].revents != 0) {
      const ssize_t count = write(writer(), unsent.data(), unsent.size());
      if (count < 0 && errno != EAGAIN && arrived.empty()) return Error(WhyClosed());
      unsent.remove_prefix(std::max<ssize_t>(count, 0));
    }
  }
  outgoing.erase(0, outgoing.size() - unsent.size());
  return arrived;
}

std::unique_ptr<Line> CommandLine(std::string command) {
  return std::make_unique<ChildLine>(std::move(command));
}

}  // namespace etalon::protocol
