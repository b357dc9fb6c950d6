#include "kernels/loops/dsp/instructions.h"
#include "kernels/loops/dsp/loops.h"
#include "kernels/loops/portable/scalar_quantized.h"

namespace etalon {

template <typename T>
void DspLoops::AddQuantized(const void* parameters, const void* a, const void* b, void* output,
                            int32_t count) {
  scalar::AddQuantized<dsp::Core>(*At<QuantizedSum>(parameters), At<T>(a), At<T>(b), At<T>(output),
                                  count);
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
