// Frames with checksums, in a stream of bytes that may also hold text and damage.

#ifndef CONFORMANCE_PROTOCOL_FRAMES_H_
#define CONFORMANCE_PROTOCOL_FRAMES_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "conformance/protocol/etalon_runner.h"

namespace etalon::protocol {

struct Frame {
  EtalonHeader header;
  std::string payload = {};
};

std::string Encode(EtalonHeader header, absl::string_view payload = {});

class FrameReader {
 public:
  void Add(absl::string_view bytes);
  // The next sound frame, if one has arrived whole.
  std::optional<Frame> Next();

  // The end of the text between frames since the last call.
  std::string TakeText();
  // Whether anything but text and sound frames has come since the last call.
  bool TakeDamage();

 private:
  void Discard(absl::string_view bytes);

  std::string bytes_;
  size_t start_ = 0;    // Of what is not yet read.
  size_t scanned_ = 0;  // There is no flag from the start to here.
  std::string text_;
  bool is_damaged_ = false;
};

}  // namespace etalon::protocol

#endif  // CONFORMANCE_PROTOCOL_FRAMES_H_
