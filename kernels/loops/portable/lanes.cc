// The loops of lanes/ on one lane. This is also the list of what another instruction set supplies
// to get them.
#include <limits>

#include "kernels/core/transcendental.h"
#include "kernels/loops/portable/loops.h"

namespace etalon {
namespace {

using Loops = PortableLoops;
using I32 = int32_t;  // With +, −, ×, & and ^.
using F32 = float;    // With +, − and ×.

// The lanes that an access covers. Those that a load leaves out are zero.
struct Whole {};

// Calls step(first index, lanes) for each vector of `count` elements.
template <typename Step>
ETALON_INLINE inline void ForEachLanes(int32_t count, Step step) {
  ETALON_ROLLED
  for (int32_t i = 0; i < count; ++i) step(i, Whole());
}

template <typename T>
I32 Load32(const T* from, Whole) {
  return *from;
}
F32 LoadFloats(const float* from, Whole) { return *from; }
// The value is within the range of T.
template <typename T>
void StoreIntegers(T* to, I32 value, Whole) {
  *to = static_cast<T>(value);
}
void StoreFloats(float* to, F32 value, Whole) { *to = value; }
I32 Gather(const int32_t* table, I32 index) { return table[index]; }

I32 Integers(int32_t value) { return value; }
F32 Floats(float value) { return value; }
// `otherwise` in the lanes that are left out.
template <typename T>
T KeepLanes(T value, Whole, T /*otherwise*/) {
  return value;
}
template <typename T>
T SumOfLanes(T value) {
  return value;
}
template <typename T>
T MaxOfLanes(T value) {
  return value;
}

// With a NaN on either side, these give `value`.
template <typename T>
T AtLeast(T value, T min) {
  return Max(value, min);
}
template <typename T>
T AtMost(T value, T max) {
  return Min(value, max);
}

I32 ShiftLeft(I32 value, int32_t bits) {
  return static_cast<I32>(static_cast<uint32_t>(value) << bits);
}
I32 ShiftRight(I32 value, int32_t bits) { return value >> bits; }
// HighProduct is that of core/transcendental.h.

F32 ToFloats(I32 value) { return static_cast<float>(value); }
F32 AsFloats(I32 bits) { return BitCast<float>(bits); }
// Ties go away from zero, and a NaN gives 0. The magnitude is below 2^22.
I32 RoundToIntegers(F32 value) {
  if (value >= 0) return static_cast<I32>(value + kJustUnderHalf);
  return value < 0 ? static_cast<I32>(value - kJustUnderHalf) : 0;
}
F32 Divide(F32 a, F32 b) { return a / b; }
F32 SquareRoot(F32 value) { return RoundedSquareRoot(value); }

}  // namespace

#include "kernels/loops/lanes/all.inc"

}  // namespace etalon
