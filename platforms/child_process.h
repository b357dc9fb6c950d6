// A program that the host talks to over its standard streams.
#ifndef PLATFORMS_CHILD_PROCESS_H_
#define PLATFORMS_CHILD_PROCESS_H_

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace etalon {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(number_, other.number_); }
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_ = -1;
};

class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  // Where the child finds `attachment`.
  static constexpr absl::string_view kAttachmentPath = "/dev/fd/3";

  // Looks the program up on PATH; NotFound means that it is not installed.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::vector<std::string>& command, absl::string_view attachment = {});

  // Runs `main` in a copy of this process, which must have no other threads.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Fork(const std::function<int()>& main);

  // Kills the child if it still runs.
  ~ChildProcess();

  // These give DeadlineExceeded if the child hangs, and Aborted, with the end of its standard
  // error, if it stops.
  absl::Status Write(absl::string_view bytes, Deadline deadline);
  absl::StatusOr<std::string> Read(size_t size, Deadline deadline);

  // For a caller that polls them itself. Writing does not block.
  const Descriptor& input() const { return input_; }
  const Descriptor& output() const { return output_; }

  struct Exit {
    // "exit status 3" or "Segmentation fault"
    std::string Describe() const;

    int status = 0;  // 128 + the signal, if one ended it.
    std::string output;
    std::string errors;
  };

  // Closes the child's input and waits for it to end.
  // After DeadlineExceeded, it may be called again.
  absl::StatusOr<Exit> Finish(Deadline deadline);

  // The end of its standard error so far.
  std::string Errors() const;
  // The same, and then forgets all of it.
  std::string TakeErrors();

 private:
  ChildProcess() = default;

  absl::Status Stopped() const;

  pid_t id_ = -1;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string last_output_;
};

}  // namespace etalon

#endif  // PLATFORMS_CHILD_PROCESS_H_
