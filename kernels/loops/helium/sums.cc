#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon {

template <typename T>
void HeliumLoops::AccumulateLines(const Lines& lines, int32_t* sums) {
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    int32_t* sum = sums;
    helium::ForEachVector<4, 4>(local.length, [&](auto lanes) {
      vstrwq_s32(sum, vaddq_s32(vldrwq_s32(sum), helium::Load32(values, lanes)));
      values += 4;
      sum += 4;
    });
  }
}

template <typename T>
void HeliumLoops::SumEachLine(const Lines& lines, int32_t* sums) {
  constexpr int32_t kLanes = 16 / sizeof(T);
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    int32_t sum = 0;
    helium::ForEachVector<kLanes, 1>(local.length, [&](auto lanes) {
      if constexpr (sizeof(T) == 1) {
        sum = vaddvaq_s8(sum, helium::Load(values, lanes));
      } else {
        sum = vaddvaq_s16(sum, helium::Load(values, lanes));
      }
      values += kLanes;
    });
    sums[line] = sum;
  }
}

template void HeliumLoops::AccumulateLines<int8_t>(const Lines&, int32_t*);
template void HeliumLoops::SumEachLine<int8_t>(const Lines&, int32_t*);

}  // namespace etalon
