#include "kernels/core/message.h"

namespace etalon {

Message::Message(Span<char> buffer) : buffer_(buffer) {
  if (!buffer_.empty()) buffer_[0] = '\0';
}

Message& Message::operator<<(std::string_view text) {
  for (const char character : text) {
    if (length_ + 1 >= buffer_.size()) {
      for (size_t dot = 1; dot <= 3 && dot <= length_; ++dot) buffer_[length_ - dot] = '.';
      break;
    }
    const bool control = static_cast<uint8_t>(character) < ' ' || character == '\x7f';
    buffer_[length_++] = control ? '?' : character;
    buffer_[length_] = '\0';
  }
  return *this;
}

Message& Message::operator<<(int64_t number) {
  char digits[20];
  size_t first = sizeof(digits);
  uint64_t rest = number < 0 ? 0 - static_cast<uint64_t>(number) : number;
  do {
    digits[--first] = static_cast<char>('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  if (number < 0) digits[--first] = '-';
  return *this << std::string_view(digits + first, sizeof(digits) - first);
}

}  // namespace etalon
