// Integer operands are read where they lie. The depth loops are assembly because neither compiler
// reliably forms a tail-predicated loop with this many accumulators.
#include "kernels/loops/helium/loops.h"
#include "kernels/loops/helium/vectors.h"

namespace etalon {
namespace {

constexpr int32_t kSumsStride = PanelColumns(Target::kHelium);

// Three rows by two columns. A tile that hangs over an edge repeats the last row or column.
[[gnu::noinline]] void MultiplyThreeRows(const Product& product, int32_t row) {
  const uint8_t* const row0 = product.left + row * product.left_stride;
  const uint8_t* const row1 = row0 + product.left_stride;
  const uint8_t* const row2 = row + 2 < product.rows ? row1 + product.left_stride : row1;
  const int32_t* starts = At<int32_t>(product.starts);
  int32_t* sums = At<int32_t>(product.sums) + row * kSumsStride;
  const uint8_t* column = product.right;
  const auto multiply = [&](const uint8_t* b0, const uint8_t* b1) {
    const uint8_t *a0 = row0, *a1 = row1, *a2 = row2;
    int32_t s00 = starts[0], s01 = starts[1], s10 = s00, s11 = s01, s20 = s00, s21 = s01;
    register int32_t left asm("lr") = product.depth;
    asm volatile(
        "dlstp.8 lr, lr\n"
        "1: vldrb.8 q0, [%[b0]], #16\n vldrb.8 q2, [%[a0]], #16\n vmlava.s8 %[s00], q2, q0\n"
        "vldrb.8 q1, [%[b1]], #16\n vmlava.s8 %[s01], q2, q1\n"
        "vldrb.8 q2, [%[a1]], #16\n vmlava.s8 %[s10], q2, q0\n vmlava.s8 %[s11], q2, q1\n"
        "vldrb.8 q2, [%[a2]], #16\n vmlava.s8 %[s20], q2, q0\n vmlava.s8 %[s21], q2, q1\n"
        "letp lr, 1b"
        : [s00] "+Te"(s00), [s01] "+Te"(s01), [s10] "+Te"(s10), [s11] "+Te"(s11), [s20] "+Te"(s20),
          [s21] "+Te"(s21), [a0] "+r"(a0), [a1] "+r"(a1), [a2] "+r"(a2), [b0] "+r"(b0),
          [b1] "+r"(b1), "+r"(left)
        :
        : "q0", "q1", "q2", "memory");
    sums[0] = s00, sums[1] = s01;
    sums[kSumsStride] = s10, sums[kSumsStride + 1] = s11;
    sums[2 * kSumsStride] = s20, sums[2 * kSumsStride + 1] = s21;
  };
  ETALON_ROLLED
  for (int32_t pairs = product.columns >> 1; pairs > 0; --pairs) {
    multiply(column, column + product.right_stride);
    column += 2 * product.right_stride;
    starts += 2;
    sums += 2;
  }
  if ((product.columns & 1) != 0) multiply(column, column);
}

// One row by four columns.
[[gnu::noinline]] void MultiplyOneRow(const Product& product, int32_t row) {
  const int32_t stride = product.right_stride;
  const uint8_t* const last = product.right + (product.columns - 1) * stride;
  for (int32_t column = 0; column < product.columns; column += 4) {
    const uint8_t* a = product.left + row * product.left_stride;
    const uint8_t* b0 = product.right + column * stride;
    const uint8_t *b1 = Min(b0 + stride, last), *b2 = Min(b1 + stride, last),
                  *b3 = Min(b2 + stride, last);
    const int32_t* starts = At<int32_t>(product.starts) + column;
    int32_t s0 = starts[0], s1 = starts[1], s2 = starts[2], s3 = starts[3];
    register int32_t left asm("lr") = product.depth;
    asm volatile(
        "dlstp.8 lr, lr\n"
        "1: vldrb.8 q0, [%[a]], #16\n"
        "vldrb.8 q1, [%[b0]], #16\n vmlava.s8 %[s0], q1, q0\n"
        "vldrb.8 q1, [%[b1]], #16\n vmlava.s8 %[s1], q1, q0\n"
        "vldrb.8 q1, [%[b2]], #16\n vmlava.s8 %[s2], q1, q0\n"
        "vldrb.8 q1, [%[b3]], #16\n vmlava.s8 %[s3], q1, q0\n"
        "letp lr, 1b"
        : [s0] "+Te"(s0), [s1] "+Te"(s1), [s2] "+Te"(s2), [s3] "+Te"(s3), [a] "+r"(a),
          [b0] "+r"(b0), [b1] "+r"(b1), [b2] "+r"(b2), [b3] "+r"(b3), "+r"(left)
        :
        : "q0", "q1", "memory");
    int32_t* sums = At<int32_t>(product.sums) + row * kSumsStride + column;
    sums[0] = s0, sums[1] = s1, sums[2] = s2, sums[3] = s3;
  }
}

template <typename Right, int32_t kRows>
[[gnu::noinline]] void MultiplyInt16Rows(const Product& shared, int32_t row) {
  const Product product = shared;
  for (int32_t column = 0; column < product.columns; ++column) {
    int64_t sums[kRows];
    const int16_t* left[kRows];
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) {
      sums[r] = At<int64_t>(product.starts)[column];
      left[r] = At<int16_t>(product.left, (row + r) * product.left_stride);
    }
    const auto* right = At<Right>(product.right, column * product.right_stride);
    helium::ForEachVector<8, 2>(product.depth, [&](auto lanes) {
      const int16x8_t weights = helium::Load16(right, lanes);
      right += 8;
      ETALON_UNROLL
      for (int32_t r = 0; r < kRows; ++r) {
        sums[r] = vmlaldavaq_s16(sums[r], helium::Load16(left[r], lanes), weights);
        left[r] += 8;
      }
    });
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) {
      At<int64_t>(product.sums)[(row + r) * kSumsStride + column] = sums[r];
    }
  }
}

template <int32_t kRows, int32_t kVectors, typename Lanes>
void MultiplyFloatTile(const Product& product, int32_t row, int32_t column, Lanes lanes) {
  float32x4_t sums[kRows][kVectors];
  ETALON_UNROLL
  for (int32_t v = 0; v < kVectors; ++v) {
    const float32x4_t start = helium::Load(At<float>(product.starts) + column + 4 * v, lanes);
    ETALON_UNROLL
    for (int32_t r = 0; r < kRows; ++r) sums[r][v] = start;
  }
  const uint8_t* left = product.left + row * product.left_stride;
  const uint8_t* right = product.right + column * sizeof(float);
  ETALON_ROLLED
  for (int32_t k = product.depth; k > 0; --k) {
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      const float32x4_t weights = helium::Load(At<float>(right) + 4 * v, lanes);
      ETALON_UNROLL
      for (int32_t r = 0; r < kRows; ++r) {
        sums[r][v] = vfmaq_n_f32(sums[r][v], weights, *At<float>(left, r * product.left_stride));
      }
    }
    left += product.left_depth_stride;
    right += product.right_stride;
  }
  float* const output = At<float>(product.sums) + row * product.sums_stride + column;
  ETALON_UNROLL
  for (int32_t r = 0; r < kRows; ++r) {
    ETALON_UNROLL
    for (int32_t v = 0; v < kVectors; ++v) {
      helium::Store(output + r * product.sums_stride + 4 * v, sums[r][v], lanes);
    }
  }
}

}  // namespace

void HeliumLoops::MultiplyInt8(const Product& product) {
  int32_t row = 0;
  for (; row + 1 < product.rows; row += 3) MultiplyThreeRows(product, row);
  if (row < product.rows) MultiplyOneRow(product, row);
}

template <typename Right>
void HeliumLoops::MultiplyInt16(const Product& product) {
  ForEachTile<3, 1>(product.rows,
                    [&](auto rows, int32_t row) { MultiplyInt16Rows<Right, rows>(product, row); });
}

void HeliumLoops::MultiplyFloat(const Product& product) {
  ForEachTile<3, 1>(product.rows, [&](auto rows, int32_t row) {
    constexpr int32_t kRows = decltype(rows)::value;
    int32_t column = 0;
    for (; column + 8 <= product.columns; column += 8) {
      MultiplyFloatTile<kRows, 2>(product, row, column, helium::Whole());
    }
    for (; column < product.columns; column += 4) {
      MultiplyFloatTile<kRows, 1>(product, row, column, vctp32q(product.columns - column));
    }
  });
}

template void HeliumLoops::MultiplyInt16<int8_t>(const Product&);
template void HeliumLoops::MultiplyInt16<int16_t>(const Product&);

}  // namespace etalon
