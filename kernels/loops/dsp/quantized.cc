#include "kernels/loops/instruction_set.h"

#ifdef ETALON_DSP_LOOPS

#include "kernels/loops/dsp/instructions.h"
#include "kernels/loops/dsp/loops.h"
#include "kernels/loops/portable/scalar_quantized.h"

namespace etalon {
namespace {

// For a word or more of signed elements.
template <typename T>
void ClampWords(Range range, uint8_t* next, int32_t bytes) {
  const dsp::Word min = EveryLane<T>(range.min);
  const dsp::Word max = EveryLane<T>(range.max);
  const auto clamp = [=](uint8_t* at) ETALON_INLINE {
    auto values = LoadUnaligned<dsp::Word>(at);
    values = dsp::SelectWhereAtLeast<T>(values, min, values, min);
    StoreUnaligned(at, dsp::SelectWhereAtLeast<T>(values, max, max, values));
  };
  clamp(next + bytes - 4);
  Repeat(bytes / 4, [&]() ETALON_INLINE {
    clamp(next);
    next += 4;
  });
}

}  // namespace

template <typename T>
void DspLoops::AddQuantized(const void* parameters, const void* a, const void* b, void* output,
                            int32_t count) {
  QuantizedSum sum = *At<QuantizedSum>(parameters);
  const Range range = sum.output.range;
  // Clamping whole words afterwards is cheaper than clamping each element.
  const bool clamps_later = std::is_signed_v<T> && count >= 16 && !scalar::IsFullRange<T>(range);
  if (clamps_later)
    sum.output.range = {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
  scalar::AddQuantized<dsp::Core>(sum, At<T>(a), At<T>(b), At<T>(output), count);
  if (clamps_later) ClampWords<T>(range, At(output), count * sizeof(T));
}

template <typename T>
void DspLoops::RequantizeRows(const SumBlock& block, const RowScaling& scaling) {
  scalar::RequantizeRows<dsp::Core, T>(block, scaling);
}

template <typename T>
void DspLoops::RequantizeColumns(const SumBlock& block, ColumnMultipliers multipliers) {
  scalar::RequantizeColumns<dsp::Core, T>(block, multipliers);
}

void DspLoops::RequantizeHighWords(const SumBlock& block, ColumnMultipliers multipliers) {
  scalar::RequantizeHighWords<dsp::Core>(block, multipliers);
}

template RowLoop DspLoops::AddQuantized<int8_t>;
template RowLoop DspLoops::AddQuantized<uint8_t>;
template RowLoop DspLoops::AddQuantized<int16_t>;
template void DspLoops::RequantizeRows<int8_t>(const SumBlock&, const RowScaling&);
template void DspLoops::RequantizeRows<int16_t>(const SumBlock&, const RowScaling&);
template void DspLoops::RequantizeColumns<int8_t>(const SumBlock&, ColumnMultipliers);

}  // namespace etalon

#endif  // ETALON_DSP_LOOPS
