#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon {
namespace {

// For each four columns, calls make(mantissas, negated shifts) to get the function that turns a
// pointer to four sums into four outputs.
template <typename Sum, typename T, typename Make>
[[gnu::always_inline]] inline void MapColumns(const SumBlock block, ColumnMultipliers multipliers,
                                              Make make) {
  int32_t column = 0;
  helium::ForEachVector<4, 1>(block.columns, [&](auto lanes) {
    const auto requantize = make(vldrwq_s32(multipliers.mantissas + column),
                                 vnegq_s32(vldrbq_s32(multipliers.shifts + column)));
    const Sum* sums = At<Sum>(block.sums) + column;
    T* output = At<T>(block.output) + column;
    ETALON_ROLLED
    for (int32_t rows = block.rows; rows > 0; --rows) {
      helium::Store(output, requantize(sums), lanes);
      sums += block.sums_stride;
      output += block.output_stride;
    }
    column += 4;
  });
}

}  // namespace

template <typename T>
void HeliumLoops::RequantizeRows(const SumBlock& sum_block, const RowScaling& row_scaling) {
  const SumBlock block = sum_block;
  const RowScaling scaling = row_scaling;
  const helium::Finisher finish(block.stage);
  const int32x4_t weight = vdupq_n_s32(1 << scaling.pre_shift);
  for (int32_t row = 0; row < block.rows; ++row) {
    const int32_t* sums = At<int32_t>(block.sums) + row * block.sums_stride;
    T* output = At<T>(block.output) + row * block.output_stride;
    const int32_t term = scaling.row_terms != nullptr
                             ? WrappingMultiply(scaling.row_terms[row], 1 << scaling.pre_shift)
                             : 0;
    helium::ForEachVector<4, 4>(block.columns, [&](auto lanes) {
      const int32x4_t total = helium::MultiplyAdd(vldrwq_s32(sums), weight, term);
      helium::Store(
          output,
          finish(helium::Scale(total, scaling.multiplier.mantissa, -scaling.multiplier.shift)),
          lanes);
      sums += 4;
      output += 4;
    });
  }
}

template <typename T>
void HeliumLoops::RequantizeColumns(const SumBlock& block, ColumnMultipliers multipliers) {
  const helium::Finisher finish(block.stage);
  MapColumns<int32_t, T>(block, multipliers, [&](int32x4_t mantissas, int32x4_t shifts) {
    return [=, &finish](const int32_t* sums) {
      return finish(helium::Scale(vldrwq_s32(sums), mantissas, shifts));
    };
  });
}

void HeliumLoops::RequantizeHighWords(const SumBlock& block, ColumnMultipliers multipliers) {
  const helium::Finisher finish(block.stage);
  MapColumns<int64_t, int16_t>(block, multipliers, [&](int32x4_t mantissas, int32x4_t shifts) {
    return [=, &finish](const int64_t* sums) {
      // GCC 12 gives the VLD2 intrinsic an addressing mode that does not exist.
      int32x4_t high;
      asm("vld20.32 {q0, q1}, [%1]\n vld21.32 {q0, q1}, [%1]\n"
          "vmulh.u32 q0, q0, %q2\n vmul.i32 q1, q1, %q2\n vadd.i32 %q0, q0, q1"
          : "=w"(high)
          : "r"(sums), "w"(mantissas)
          : "q0", "q1", "memory");
      return finish.Clamp(vrshlq_s32(high, shifts));
    };
  });
}

template void HeliumLoops::RequantizeRows<int8_t>(const SumBlock&, const RowScaling&);
template void HeliumLoops::RequantizeColumns<int8_t>(const SumBlock&, ColumnMultipliers);

}  // namespace etalon
