// A two-way stream of bytes to a runner: a child's standard streams, or a serial device.

#ifndef CONFORMANCE_PROTOCOL_LINE_H_
#define CONFORMANCE_PROTOCOL_LINE_H_

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace etalon::protocol {

using Clock = std::chrono::steady_clock;

class Line {
 public:
  virtual ~Line() = default;

  // Drops any earlier connection. After a failure, it first does what it can to revive the runner.
  virtual absl::Status Open(bool after_failure) = 0;
  // Sends from `outgoing` until something arrives, which it gives, or the deadline passes. An error
  // says how the other end went away.
  absl::StatusOr<std::string> Transfer(std::string& outgoing, Clock::time_point deadline);

  // What the runner has logged apart from this stream since the last call.
  virtual std::string TakeLog() { return ""; }
  // How long a byte takes; zero if the line is fast and loses none.
  virtual Clock::duration byte_time() const { return {}; }

 private:
  virtual int reader() const = 0;
  virtual int writer() const = 0;
  virtual std::string WhyClosed() = 0;
};

// The shell runs `command`.
std::unique_ptr<Line> CommandLine(std::string command);

struct SerialOptions {
  int32_t baud = 115200;
  std::string reset_command = {};
};

// A device that vanishes when its board is reset has `patience` to come back.
std::unique_ptr<Line> SerialLine(std::string device, SerialOptions options,
                                 Clock::duration patience);

}  // namespace etalon::protocol

#endif  // CONFORMANCE_PROTOCOL_LINE_H_
