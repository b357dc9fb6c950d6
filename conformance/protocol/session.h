// The host's side of the protocol. It repeats what the line loses, and revives a runner that fails.

#ifndef CONFORMANCE_PROTOCOL_SESSION_H_
#define CONFORMANCE_PROTOCOL_SESSION_H_

#include <memory>
#include <optional>
#include <random>
#include <string>

#include "conformance/protocol/frames.h"
#include "conformance/protocol/line.h"
#include "conformance/protocol/messages.h"

namespace etalon::protocol {

class Session {
 public:
  Session(std::unique_ptr<Line> line, Clock::duration timeout)
      : line_(std::move(line)), timeout_(timeout) {}

  absl::Status Start() { return Connect(false); }
  // A crash, a hang or a garbled reply is a result. An error means that the runner is gone for
  // good.
  absl::StatusOr<Result> Run(const std::string& case_message);

  // As the runner gives it.
  const std::string& name() const { return name_; }

 private:
  absl::Status Connect(bool after_failure);
  absl::Status Greet(bool after_failure);
  absl::StatusOr<std::string> Exchange(const std::string& message);

  void Send(EtalonHeader header, absl::string_view payload = {});
  // The next frame, or nothing if it is time to ask again.
  absl::StatusOr<std::optional<Frame>> Await(Clock::time_point deadline);
  void AdaptPieces(bool arrived);
  // `text`, and then the end of what the runner has logged.
  std::string WithLog(absl::string_view text);

  std::unique_ptr<Line> line_;
  Clock::duration timeout_;
  FrameReader reader_;
  std::string outgoing_;
  Clock::time_point quiet_from_;  // When the last byte either way will have passed.
  size_t received_ = 0;
  std::string early_log_;  // The last that it logged before its greeting.

  absl::Status state_;
  bool needs_revival_ = false;
  std::string name_;
  uint32_t capacity_ = 0;
  // A board remembers its last case from one run of the host to the next.
  uint32_t id_ = std::random_device()() % (1U << 30) + 1;
  uint32_t piece_bytes_ = 0;
};

}  // namespace etalon::protocol

#endif  // CONFORMANCE_PROTOCOL_SESSION_H_
