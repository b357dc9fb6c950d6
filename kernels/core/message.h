#ifndef KERNELS_CORE_MESSAGE_H_
#define KERNELS_CORE_MESSAGE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kernels/core/span.h"

namespace etalon {

// Builds text in the caller's buffer, always NUL-terminated. Text that does not fit ends in "...".
class Message {
 public:
  // Discards everything.
  Message() = default;
  explicit Message(Span<char> buffer);

  // Control characters become '?', so that names from a model cannot drive a terminal.
  Message& operator<<(std::string_view text);
  Message& operator<<(int64_t number);

  const char* text() const { return buffer_.empty() ? "" : buffer_.data(); }

 private:
  Span<char> buffer_;
  size_t length_ = 0;
};

}  // namespace etalon

#endif  // KERNELS_CORE_MESSAGE_H_
