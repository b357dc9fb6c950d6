// Control over how loops are unrolled, which decides both speed and code size.
#ifndef KERNELS_LOOPS_UNROLLING_H_
#define KERNELS_LOOPS_UNROLLING_H_

#include <cstdint>
#include <type_traits>

// Before a loop of a few passes known at compile time, so that the arrays it indexes become
// registers.
#ifndef ETALON_UNROLL
#define ETALON_UNROLL _Pragma("GCC unroll 16")
#endif
// Before a loop that is already as unrolled as it should be.
#define ETALON_ROLLED _Pragma("GCC unroll 1")
// After the parameters of a lambda that holds a loop. Called, it would keep its captures in memory.
#define ETALON_INLINE __attribute__((always_inline))

namespace etalon {

template <int32_t kValue>
using Constant = std::integral_constant<int32_t, kValue>;

// Covers `first` to `end` with tiles of each size in turn: visit(Constant<size>, first index).
template <int32_t kSize, int32_t... kSmaller, typename Visit>
[[gnu::always_inline]] inline void ForEachTile(int32_t end, Visit visit, int32_t first = 0) {
  ETALON_ROLLED
  for (; first + kSize <= end; first += kSize) visit(Constant<kSize>(), first);
  if constexpr (sizeof...(kSmaller) > 0) ForEachTile<kSmaller...>(end, visit, first);
}

// Calls step() `count` times, four to a pass.
template <typename Step>
[[gnu::always_inline]] inline void Repeat(int32_t count, Step step) {
  ETALON_ROLLED
  for (int32_t passes = count >> 2; passes > 0; --passes) {
    ETALON_UNROLL
    for (int32_t i = 0; i < 4; ++i) step();
  }
  ETALON_ROLLED
  for (count &= 3; count > 0; --count) step();
}

}  // namespace etalon

#endif  // KERNELS_LOOPS_UNROLLING_H_
