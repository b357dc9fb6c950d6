// The loops of lanes/ on Helium; portable/lanes.cc describes the vocabulary.
#include "kernels/loops/instruction_set.h"

#ifdef ETALON_HELIUM_LOOPS

#include <limits>

#include "kernels/core/transcendental.h"
#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon::helium {

using I32 = int32x4_t;
using F32 = float32x4_t;

namespace {

template <typename Step>
ETALON_INLINE inline void ForEachLanes(int32_t count, Step step) {
  int32_t first = 0;
  ETALON_ROLLED
  for (; first + 4 <= count; first += 4) step(first, Whole());
  if (first < count) step(first, vctp32q(count - first));
}

template <typename Lanes>
F32 LoadFloats(const float* from, Lanes lanes) {
  return Load(from, lanes);
}
template <typename T, typename Lanes>
void StoreIntegers(T* to, I32 value, Lanes lanes) {
  Store(to, value, lanes);
}
template <typename Lanes>
void StoreFloats(float* to, F32 value, Lanes lanes) {
  Store(to, value, lanes);
}
I32 Gather(const int32_t* table, I32 index) {
  return vldrwq_gather_shifted_offset_s32(table, vreinterpretq_u32_s32(index));
}

I32 Integers(int32_t value) { return Splat(value); }
F32 Floats(float value) { return Splat(value); }
template <typename Vector>
Vector KeepLanes(Vector value, Whole, Vector /*otherwise*/) {
  return value;
}
I32 KeepLanes(I32 value, Part lanes, I32 otherwise) { return vpselq_s32(value, otherwise, lanes); }
F32 KeepLanes(F32 value, Part lanes, F32 otherwise) { return vpselq_f32(value, otherwise, lanes); }
int32_t SumOfLanes(I32 value) { return vaddvq_s32(value); }
float SumOfLanes(F32 value) { return (value[0] + value[1]) + (value[2] + value[3]); }
int32_t MaxOfLanes(I32 value) { return vmaxvq_s32(INT32_MIN, value); }
float MaxOfLanes(F32 value) { return vmaxnmvq_f32(value[0], value); }

I32 ShiftLeft(I32 value, int32_t bits) { return vshlq_r_s32(value, bits); }
I32 ShiftRight(I32 value, int32_t bits) { return vshlq_r_s32(value, -bits); }
I32 HighProduct(I32 value, int32_t mantissa) { return vqrdmulhq_n_s32(value, mantissa); }

F32 ToFloats(I32 value) { return vcvtq_f32_s32(value); }
F32 AsFloats(I32 bits) { return vreinterpretq_f32_s32(bits); }
I32 RoundToIntegers(F32 value) { return vcvtaq_s32_f32(value); }
// Only the scalar unit has these two.
F32 Divide(F32 a, F32 b) { return F32{a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]}; }
F32 SquareRoot(F32 value) {
  return F32{RoundedSquareRoot(value[0]), RoundedSquareRoot(value[1]), RoundedSquareRoot(value[2]),
             RoundedSquareRoot(value[3])};
}

}  // namespace

#include "kernels/loops/lanes/all.inc"

}  // namespace etalon::helium

#endif  // ETALON_HELIUM_LOOPS
