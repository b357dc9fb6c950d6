#include "platforms/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace etalon {
namespace {

struct Pipe {
  Pipe() {
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) != 0) return;
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

absl::Status Await(const Descriptor& descriptor, int16_t event, ChildProcess::Deadline deadline) {
  for (;;) {
    const int64_t milliseconds =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now())
            .count();
    pollfd request = {descriptor.number(), event, 0};
    if (poll(&request, 1, std::clamp<int64_t>(milliseconds, 0, 60000)) > 0) return absl::OkStatus();
    if (milliseconds <= 0) return absl::DeadlineExceededError("no answer in time");
  }
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Fork(const std::function<int()>& main) {
  // A child that stops must not take us with it.
  std::signal(SIGPIPE, SIG_IGN);
  Pipe input;
  Pipe output;
  Descriptor errors(memfd_create("errors", MFD_CLOEXEC));
  const pid_t id = fork();
  if (id < 0) return absl::UnavailableError(absl::StrCat("cannot fork: ", strerror(errno)));
  if (id == 0) {
    // A hung emulator would otherwise spin on after we are killed.
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // Ctrl-C is for us to handle, and the child's own children end with it.
    setpgid(0, 0);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(input.reader.number(), 0);
    dup2(output.writer.number(), 1);
    dup2(errors.number(), 2);
    // An exception must not unwind into the copy of its caller.
    _exit([&]() noexcept { return main(); }());
  }
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->id_ = id;
  child->input_ = std::move(input.writer);
  child->output_ = std::move(output.reader);
  child->errors_ = std::move(errors);
  fcntl(child->input_.number(), F_SETFL, O_NONBLOCK);
  return child;
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& command, absl::string_view attachment) {
  const auto cannot_start = [&](int cause) {
    return absl::StrCat("cannot start ", command[0], ": ", strerror(cause));
  };
  std::vector<char*> arguments(command.size() + 1);
  std::transform(command.begin(), command.end(), arguments.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  const Descriptor file(memfd_create("attachment", MFD_CLOEXEC));
  if (write(file.number(), attachment.data(), attachment.size()) !=
      static_cast<ssize_t>(attachment.size())) {
    return absl::UnavailableError(cannot_start(errno));
  }
  Pipe failure;
  auto child = Fork([&] {
    // If it is number 3 already, dup2 leaves it marked to close.
    fcntl(dup2(file.number(), 3), F_SETFD, 0);
    execvp(arguments[0], arguments.data());
    const int cause = errno;
    return write(failure.writer.number(), &cause, sizeof(cause)) < 0 ? 126 : 127;
  });
  failure.writer = Descriptor();
  if (int cause = 0; read(failure.reader.number(), &cause, sizeof(cause)) > 0) {
    return absl::NotFoundError(cannot_start(cause));
  }
  return child;
}

ChildProcess::~ChildProcess() {
  if (id_ < 0) return;
  kill(id_, SIGKILL);
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

absl::Status ChildProcess::Write(absl::string_view bytes, Deadline deadline) {
  while (!bytes.empty()) {
    if (absl::Status status = Await(input_, POLLOUT, deadline); !status.ok()) return status;
    const ssize_t written = write(input_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EAGAIN) return Stopped();
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ChildProcess::Read(size_t size, Deadline deadline) {
  std::string bytes(size, '\0');
  for (size_t done = 0; done < size;) {
    if (absl::Status status = Await(output_, POLLIN, deadline); !status.ok()) return status;
    const ssize_t count = read(output_.number(), &bytes[done], size - done);
    if (count <= 0) return Stopped();
    done += count;
  }
  return bytes;
}

absl::StatusOr<ChildProcess::Exit> ChildProcess::Finish(Deadline deadline) {
  input_ = Descriptor();
  for (;;) {
    if (absl::Status status = Await(output_, POLLIN, deadline); !status.ok()) return status;
    char buffer[4096];
    const ssize_t count = read(output_.number(), buffer, sizeof(buffer));
    if (count <= 0) break;
    last_output_.append(buffer, count);
  }
  int status = 0;
  // It may have closed its output long before it ends.
  for (int pause = 20; waitpid(id_, &status, WNOHANG) == 0; pause = std::min(2 * pause, 20000)) {
    if (std::chrono::steady_clock::now() > deadline) {
      return absl::DeadlineExceededError("no answer in time");
    }
    usleep(pause);
  }
  id_ = -1;
  return Exit{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
              std::move(last_output_), Errors()};
}

std::string ChildProcess::Exit::Describe() const {
  return status > 128 && status < 128 + SIGRTMIN ? strsignal(status - 128)
                                                 : absl::StrCat("exit status ", status);
}

std::string ChildProcess::TakeErrors() {
  std::string text = Errors();
  // The child shares this position.
  if (!text.empty() && ftruncate(errors_.number(), 0) == 0) lseek(errors_.number(), 0, SEEK_SET);
  return text;
}

absl::Status ChildProcess::Stopped() const {
  const std::string errors(absl::StripAsciiWhitespace(Errors()));
  return absl::AbortedError(errors.empty() ? "stopped without a message" : errors);
}

std::string ChildProcess::Errors() const {
  constexpr off_t kKeptBytes = 1 << 15;
  const off_t end = lseek(errors_.number(), 0, SEEK_END);
  std::string text(std::clamp<off_t>(end, 0, kKeptBytes), '\0');
  const ssize_t count =
      pread(errors_.number(), text.data(), text.size(), end - static_cast<off_t>(text.size()));
  text.resize(std::max<ssize_t>(count, 0));
  return text;
}

}  // namespace etalon
