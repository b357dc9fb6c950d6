#include "kernels/loops/portable/loops.h"
#include "kernels/loops/portable/scalar_quantized.h"

namespace etalon {
namespace {

struct AnyCore {
  static int32_t HighWord(int32_t a, int32_t b, int32_t c) {
    return c + static_cast<int32_t>((int64_t{a} * b + (int64_t{1} << 31)) >> 32);
  }

  template <typename T>
  static int32_t Saturate(int32_t value) {
    return Clamp(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  }
};

}  // namespace

template <typename T>
void PortableLoops::AddQuantized(const void* parameters, const void* a, const void* b, void* output,
                                 int32_t count) {
  scalar::AddQuantized<AnyCore>(*At<QuantizedSum>(parameters), At<T>(a), At<T>(b), At<T>(output),
                                count);
}

template <typename T>
void PortableLoops::AddQuantizedWide(const void* parameters, const void* a, const void* b,
                                     void* output, int32_t count) {
  constexpr int64_t kOne = 1 << HeadroomBits(sizeof(T));
  const QuantizedSum& sum = *At<QuantizedSum>(parameters);
  for (int32_t i = 0; i < count; ++i) {
    const int64_t total =
        sum.a_sign * (At<T>(a)[i] - sum.a_zero_point) * (kOne / 2) +
        sum.b_sign * ScaleRoundingTwice((At<T>(b)[i] - sum.b_zero_point) * kOne, sum.b_multiplier);
    At<T>(output)[i] = static_cast<T>(sum.output.Finish(ScaleRoundingTwice(total, sum.multiplier)));
  }
}

template <typename T>
void PortableLoops::RequantizeRows(const SumBlock& block, const RowScaling& scaling) {
  scalar::RequantizeRows<AnyCore, T>(block, scaling);
}

template <typename T>
void PortableLoops::RequantizeColumns(const SumBlock& block, ColumnMultipliers multipliers) {
  scalar::RequantizeColumns<AnyCore, T>(block, multipliers);
}

void PortableLoops::RequantizeHighWords(const SumBlock& block, ColumnMultipliers multipliers) {
  scalar::RequantizeHighWords<AnyCore>(block, multipliers);
}

template RowLoop PortableLoops::AddQuantized<int8_t>;
template RowLoop PortableLoops::AddQuantized<uint8_t>;
template RowLoop PortableLoops::AddQuantized<int16_t>;
template RowLoop PortableLoops::AddQuantizedWide<int8_t>;
template RowLoop PortableLoops::AddQuantizedWide<uint8_t>;
template RowLoop PortableLoops::AddQuantizedWide<int16_t>;
template void PortableLoops::RequantizeRows<int8_t>(const SumBlock&, const RowScaling&);
template void PortableLoops::RequantizeRows<int16_t>(const SumBlock&, const RowScaling&);
template void PortableLoops::RequantizeColumns<int8_t>(const SumBlock&, ColumnMultipliers);

}  // namespace etalon
