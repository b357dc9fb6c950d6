#ifndef CONFORMANCE_HARNESS_HASH_H_
#define CONFORMANCE_HARNESS_HASH_H_

#include <cstdint>

#include "kernels/core/span.h"

namespace etalon {

// 64-bit FNV-1a, which gives the same value on every machine and in every release.
class Hash {
 public:
  void Add(Span<const uint8_t> bytes) {
    for (const uint8_t byte : bytes) value_ = (value_ ^ byte) * 0x100000001B3;
  }

  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace etalon

#endif  // CONFORMANCE_HARNESS_HASH_H_
