#include "kernels/loops/instruction_set.h"

#ifdef ETALON_HELIUM_LOOPS

#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon::helium {

template <typename T>
void Loops::AccumulateLines(const Lines& lines, int32_t* sums) {
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    int32_t* sum = sums;
    ForEachVector<4, 4>(local.length, [&](auto lanes) {
      vstrwq_s32(sum, vaddq_s32(vldrwq_s32(sum), Load32(values, lanes)));
      values += 4;
      sum += 4;
    });
  }
}

template <typename T>
void Loops::SumEachLine(const Lines& lines, int32_t* sums) {
  constexpr int32_t kLanes = 16 / sizeof(T);
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    int32_t sum = 0;
    ForEachVector<kLanes, 1>(local.length, [&](auto lanes) {
      if constexpr (sizeof(T) == 1) {
        sum = vaddvaq_s8(sum, Load(values, lanes));
      } else {
        sum = vaddvaq_s16(sum, Load(values, lanes));
      }
      values += kLanes;
    });
    sums[line] = sum;
  }
}

template void Loops::AccumulateLines<int8_t>(const Lines&, int32_t*);
template void Loops::AccumulateLines<int16_t>(const Lines&, int32_t*);
template void Loops::SumEachLine<int8_t>(const Lines&, int32_t*);
template void Loops::SumEachLine<int16_t>(const Lines&, int32_t*);

}  // namespace etalon::helium

#endif  // ETALON_HELIUM_LOOPS
