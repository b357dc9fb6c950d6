// Where generators get their decisions. The same seed gives the same choices on every machine, and
// a choice of 0 is the simplest.
#ifndef CONFORMANCE_GENERATORS_CHOICES_H_
#define CONFORMANCE_GENERATORS_CHOICES_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "conformance/cases/array.h"
#include "kernels/core/numbers.h"

namespace etalon::generators {

// SplitMix64.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // In [−1, 1), with the precision of a float.
  float Signed() { return static_cast<float>(static_cast<int32_t>(Next() >> 32) >> 8) / (1 << 23); }

 private:
  uint64_t state_;
};

class Choices {
 public:
  explicit Choices(uint64_t seed) : random_(seed) {}
  // Replays `script`: a little-endian uint32 for each choice, taken modulo its count. Any bytes
  // will do. Past their end, choices come from `seed`, or without one are 0.
  explicit Choices(std::string script, std::optional<uint64_t> seed = {})
      : script_(std::move(script)), random_(seed) {}

  // A script that repeats the choices so far.
  const std::string& made() const { return made_; }

  int32_t Below(int64_t count);
  int32_t Between(int32_t least, int32_t most) {
    return WrappingAdd(least, Below(int64_t{most} - least + 1));
  }
  bool OneIn(int32_t count) { return Below(count) == count - 1; }
  bool Flip() { return OneIn(2); }

  template <typename T>
  T Pick(std::initializer_list<T> options) {
    return options.begin()[Below(options.size())];
  }

  template <typename T>
  void Shuffle(std::vector<T>& values) {
    for (size_t i = 0; i + 1 < values.size(); ++i)
      std::swap(values[i], values[i + Below(values.size() - i)]);
  }

  // From 1 to `most`: often small, and often next to the size of some loop's tile.
  int32_t Size(int32_t most);
  // With at most `most_elements`, and now and then empty.
  Dims Shape(int32_t rank, int32_t most_elements);
  // In [2^least, 2^most), and often a power of two, which makes rounding ties common.
  float Scale(int32_t least_exponent, int32_t most_exponent);
  // Often 0 or an end of the type's range. Always 0 for int16.
  int32_t ZeroPoint(Type type);

 private:
  int32_t DrawSize(int32_t most);

  std::string script_;
  size_t replayed_ = 0;
  std::optional<Random> random_;
  std::string made_;
};

std::string Script(std::initializer_list<uint32_t> choices);

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_CHOICES_H_
