#ifndef RUNTIME_OPTIONS_H_
#define RUNTIME_OPTIONS_H_

#include <cstddef>
#include <cstdint>

#include "kernels/core/span.h"

namespace etalon {

// An operator's options, read by their field numbers in TensorFlow Lite's schema. A field that is
// absent, or that would reach outside the file, has its default.
class Options {
 public:
  Options() = default;
  Options(Span<const uint8_t> file, const void* table, Span<const uint8_t> custom)
      : file_(file), table_(table), custom_(custom) {}

  int32_t Byte(int field) const;
  bool Flag(int field) const { return Byte(field) != 0; }
  int32_t Int(int field, int32_t otherwise = 0) const;
  float Float(int field) const;
  Span<const int32_t> Ints(int field) const;

  // The `etalon.*` operators keep their options as little-endian int32 values.
  int32_t Custom(size_t index) const;

 private:
  const uint8_t* Find(int field, size_t bytes) const;

  Span<const uint8_t> file_;
  const void* table_ = nullptr;
  Span<const uint8_t> custom_;
};

}  // namespace etalon

#endif  // RUNTIME_OPTIONS_H_
