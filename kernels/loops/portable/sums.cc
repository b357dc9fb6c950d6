#include "kernels/loops/portable/loops.h"

namespace etalon {

template <typename T>
void PortableLoops::AccumulateLines(const Lines& lines, int32_t* sums) {
  const Lines local = lines;
  for (int32_t line = 0; line < local.count; ++line) {
    const T* values = At<T>(local.data, line * local.stride);
    for (int32_t i = 0; i < local.length; ++i) sums[i] += values[i];
  }
}

template <typename T>
void PortableLoops::SumEachLine(const Lines& lines, int32_t* sums) {
  for (int32_t line = 0; line < lines.count; ++line) {
    const T* values = At<T>(lines.data, line * lines.stride);
    int32_t sum = 0;
    for (int32_t i = 0; i < lines.length; ++i) sum += values[i];
    sums[line] = sum;
  }
}

template void PortableLoops::AccumulateLines<int8_t>(const Lines&, int32_t*);
template void PortableLoops::AccumulateLines<int16_t>(const Lines&, int32_t*);
template void PortableLoops::SumEachLine<int8_t>(const Lines&, int32_t*);
template void PortableLoops::SumEachLine<int16_t>(const Lines&, int32_t*);

}  // namespace etalon
