#include "conformance/protocol/frames.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "conformance/cases/array.h"

namespace etalon::protocol {
namespace {

// Every frame has a zero in its header.
bool IsText(absl::string_view bytes) { return bytes.find('\0') == bytes.npos; }

std::optional<Frame> Decode(absl::string_view escaped) {
  std::string plain;
  uint32_t sum = UINT32_MAX;
  int flip = 0;
  for (const uint8_t byte : AsBytes(escaped)) {
    if (EtalonIsSpecial(byte) == 0) {
      plain += static_cast<char>(byte ^ flip);
      sum = EtalonChecksum(sum, byte ^ flip);
    }
    flip = byte == kEtalonEscape ? 0x20 : 0;
  }
  constexpr size_t kOverhead = kEtalonHeaderBytes + kEtalonChecksumBytes;
  if (plain.size() < kOverhead || sum != ETALON_SOUND_FRAME) return {};
  return Frame{EtalonHeaderAt(AsBytes(plain).data()),
               plain.substr(kEtalonHeaderBytes, plain.size() - kOverhead)};
}

}  // namespace

std::string Encode(EtalonHeader header, absl::string_view payload) {
  // The writer has no context, for the sake of firmware.
  thread_local std::string encoded;
  EtalonSend([](const uint8_t* bytes, size_t count) { encoded.append(bytes, bytes + count); },
             header, AsBytes(payload).data(), payload.size());
  return std::exchange(encoded, {});
}

void FrameReader::Add(absl::string_view bytes) {
  // A runner that prints without end must not fill the host's memory.
  constexpr size_t kLongestFrame = 1 << 30;
  constexpr size_t kLongestText = 1 << 20;
  const absl::string_view open = absl::string_view(bytes_).substr(start_, scanned_ - start_);
  if (open.size() > (IsText(open.substr(0, 64)) ? kLongestText : kLongestFrame)) start_ = scanned_;
  bytes_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  bytes_.append(bytes.data(), bytes.size());
}

std::optional<Frame> FrameReader::Next() {
  for (size_t flag; (flag = bytes_.find(kEtalonFlag, scanned_)) != bytes_.npos;) {
    const absl::string_view between = absl::string_view(bytes_).substr(start_, flag - start_);
    start_ = scanned_ = flag + 1;
    if (std::optional<Frame> frame = Decode(between)) return frame;
    Discard(between);
  }
  scanned_ = bytes_.size();
  return {};
}

void FrameReader::Discard(absl::string_view bytes) {
  if (!IsText(bytes)) return void(is_damaged_ = true);
  constexpr size_t kKeptBytes = 4096;
  text_.append(bytes.data(), bytes.size());
  text_.erase(0, text_.size() - std::min(text_.size(), kKeptBytes));
}

std::string FrameReader::TakeText() {
  // What a runner prints as it dies has no flag after it.
  if (const size_t end = bytes_.rfind('\n', scanned_); end != bytes_.npos && end >= start_) {
    Discard(absl::string_view(bytes_).substr(start_, end - start_));
    start_ = end;
  }
  return std::string(absl::StripAsciiWhitespace(std::exchange(text_, {})));
}

bool FrameReader::TakeDamage() { return std::exchange(is_damaged_, false); }

}  // namespace etalon::protocol
