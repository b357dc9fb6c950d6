// Staged int8 rows are int16 less the zero point, padded to a depth of 4n, and in the
// order in which Widen splits a word of the right operand. Tiles of four rows are interleaved, and
// the rows left over follow one by one:
//
//   | row 0: k0 k2 k1 k3 | row 1: k0 k2 k1 k3 | row 2 … | row 3 … | row 0: k4 k6 k5 k7 | …
#include "kernels/loops/instruction_set.h"

#ifdef ETALON_DSP_LOOPS

#include "kernels/loops/dsp/instructions.h"
#include "kernels/loops/dsp/loops.h"

namespace etalon {
namespace {

using dsp::Word;
using dsp::WordPair;

constexpr int32_t kTileRows = 4;
constexpr int32_t kSumsStride = PanelColumns(Target::kArmDsp);

// One group of depth: kRows staged rows by one word of a column.
template <int32_t kRows>
[[gnu::always_inline]] inline void MultiplyGroup(const uint8_t*& left, Word right,
                                                 int32_t (&sums)[kRows]) {
  const WordPair weights = dsp::Widen(right);
  ETALON_UNROLL
  for (int32_t& sum : sums) {
    const WordPair values = dsp::NextPair(left);
    dsp::MultiplyAdd(sum, values.first, weights.first);
    dsp::MultiplyAdd(sum, values.second, weights.second);
  }
}

template <int32_t kRows>
[[gnu::noinline]] void MultiplyRows(const Product& product, int32_t row) {
  const uint8_t* const staged = product.left + row * product.left_stride;
  const uint8_t* right = product.right;
  const int32_t* starts = At<int32_t>(product.starts);
  int32_t* output = At<int32_t>(product.sums) + row * kSumsStride;
  const int32_t* const end = output + product.columns;
  const int32_t depth = product.depth;
  const int32_t skip = product.right_stride - (depth & ~3);
  do {
    int32_t sums[kRows];
    const int32_t start = *starts++;
    ETALON_UNROLL
    for (int32_t& sum : sums) sum = start;
    const uint8_t* left = staged;
    ETALON_ROLLED
    for (int32_t passes = depth >> 4; passes > 0; --passes) {
      ETALON_UNROLL
      for (int32_t i = 0; i < 4; ++i) MultiplyGroup(left, dsp::NextWord(right), sums);
    }
    if ((depth & 15) != 0) {
      if ((depth & 8) != 0) {
        MultiplyGroup(left, dsp::NextWord(right), sums);
        MultiplyGroup(left, dsp::NextWord(right), sums);
      }
      if ((depth & 4) != 0) MultiplyGroup(left, dsp::NextWord(right), sums);
      if ((depth & 3) != 0) MultiplyGroup(left, dsp::LoadPartialWord(right, depth & 3), sums);
    }
    right += skip;
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) output[r * kSumsStride] = sums[r];
  } while (++output != end);
}

// Four values of a right operand, as two pairs in their own order.
template <typename Right>
WordPair NextFour(const uint8_t*& address) {
  const Word first = dsp::NextWord(address);
  if constexpr (sizeof(Right) == 2) return {first, dsp::NextWord(address)};
  const WordPair split = dsp::Widen(first);
  return {dsp::LowLanes(split.first, split.second), dsp::HighLanes(split.first, split.second)};
}

template <typename Right, int32_t kRows>
[[gnu::noinline]] void MultiplyInt16Rows(const Product& product, int32_t row) {
  const int32_t depth = product.depth;
  const int32_t left_stride = product.left_stride;
  const uint8_t* const first = product.left + row * left_stride;
  const uint8_t* right = product.right;
  const int32_t skip = product.right_stride - depth * sizeof(Right);
  const int64_t* starts = At<int64_t>(product.starts);
  int64_t* output = At<int64_t>(product.sums) + row * kSumsStride;
  const int64_t* const end = output + product.columns;
  do {
    int64_t sums[kRows];
    const int64_t start = *starts++;
    ETALON_UNROLL
    for (int64_t& sum : sums) sum = start;
    const uint8_t* left = first;
    // Rows after the first are reached by an offset, to save registers.
    const auto multiply_pair = [&](Word weights) ETALON_INLINE {
      ETALON_UNROLL
      for (int32_t r = 1; r < kRows; ++r)
        dsp::MultiplyAdd(sums[r], dsp::LoadWord(left, r * left_stride), weights);
      dsp::MultiplyAdd(sums[0], dsp::NextWord(left), weights);
    };
    const auto multiply_four = [&]() ETALON_INLINE {
      const WordPair weights = NextFour<Right>(right);
      multiply_pair(weights.first);
      multiply_pair(weights.second);
    };
    ETALON_ROLLED
    for (int32_t passes = depth >> 4; passes > 0; --passes) {
      ETALON_UNROLL
      for (int32_t i = 0; i < 4; ++i) multiply_four();
    }
    if ((depth & 15) != 0) {
      ETALON_ROLLED
      for (int32_t passes = depth >> 2 & 3; passes > 0; --passes) multiply_four();
      ETALON_ROLLED
      for (int32_t k = depth & 3; k > 0; --k, left += sizeof(int16_t), right += sizeof(Right)) {
        ETALON_UNROLL
        for (int32_t r = 0; r < kRows; ++r)
          sums[r] += *At<int16_t>(left, r * left_stride) * *At<Right>(right);
      }
    }
    right += skip;
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) output[r * kSumsStride] = sums[r];
  } while (++output != end);
}

}  // namespace

void DspLoops::StageRows(const Lines& rows, int32_t zero_point, uint8_t* staged) {
  const Lines lines = rows;
  const WordPair offset = {dsp::BothLanes(-zero_point), dsp::BothLanes(-zero_point)};
  const int32_t tail = lines.length & 3;
  const int32_t staged_row_bytes = 2 * RoundUp(lines.length, 4);
  ForEachTile<kTileRows, 1>(lines.count, [&](auto tile_rows, int32_t first) {
    constexpr int32_t kStep = decltype(tile_rows)::value * sizeof(WordPair);
    ETALON_ROLLED
    for (int32_t r = 0; r < decltype(tile_rows)::value; ++r) {
      const uint8_t* from = lines.data + (first + r) * lines.stride;
      uint8_t* to = staged + first * staged_row_bytes + r * sizeof(WordPair);
      const auto stage = [&](Word bytes) {
        *At<WordPair>(to) = dsp::WidenAndAdd(offset, bytes);
        to += kStep;
      };
      _Pragma("GCC unroll 2") for (int32_t words = lines.length >> 2; words > 0; --words) {
        stage(LoadUnaligned<Word>(from));
        from += 4;
      }
      // The right operand's padding is zero, so ours may be anything.
      if (tail != 0) stage(dsp::LoadPartialWord(from, tail));
    }
  });
}

void DspLoops::MultiplyInt8(const Product& product) {
  dsp::FinishStores();
  ForEachTile<kTileRows, 1>(product.rows,
                            [&](auto rows, int32_t row) { MultiplyRows<rows>(product, row); });
}

template <typename Right>
void DspLoops::MultiplyInt16(const Product& product) {
  dsp::FinishStores();
  ForEachTile<2, 1>(product.rows,
                    [&](auto rows, int32_t row) { MultiplyInt16Rows<Right, rows>(product, row); });
}

template void DspLoops::MultiplyInt16<int8_t>(const Product&);
template void DspLoops::MultiplyInt16<int16_t>(const Product&);

}  // namespace etalon

#endif  // ETALON_DSP_LOOPS
