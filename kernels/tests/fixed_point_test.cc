#include "kernels/core/fixed_point.h"

#include <utility>

#include "gtest/gtest.h"

namespace etalon {
namespace {

constexpr int32_t kHalf = 1 << 30;

std::pair<int32_t, int32_t> MantissaAndShift(double real) {
  const Multiplier multiplier = ToMultiplier(real);
  return {multiplier.mantissa, multiplier.shift};
}

TEST(ToMultiplier, NormalizesTheMantissa) {
  EXPECT_EQ(MantissaAndShift(0.5), std::pair(kHalf, 0));
  EXPECT_EQ(MantissaAndShift(1), std::pair(kHalf, -1));
  EXPECT_EQ(MantissaAndShift(0.1875), std::pair(3 << 29, 2));
}

TEST(ToMultiplier, RoundsTiesUpAndCarriesIntoTheShift) {
  EXPECT_EQ(MantissaAndShift(0.5 + 0x1p-33), std::pair(kHalf, 0));
  EXPECT_EQ(MantissaAndShift(0.5 + 0x1p-32), std::pair(kHalf + 1, 0));
  EXPECT_EQ(MantissaAndShift(1 - 0x1p-31), std::pair(INT32_MAX, 0));
  EXPECT_EQ(MantissaAndShift(1 - 0x1p-32), std::pair(kHalf, -1));
}

TEST(ToMultiplier, FlushesTinyValuesToZero) {
  EXPECT_EQ(MantissaAndShift(0x1p-32), std::pair(kHalf, 31));
  EXPECT_EQ(ToMultiplier(0x1.fp-33).mantissa, 0);
  EXPECT_EQ(ToMultiplier(0).mantissa, 0);
}

TEST(ToFineMultiplier, KeepsWhatA64BitSumCanBringIntoView) {
  EXPECT_EQ(ScaleRoundingOnce(int64_t{3} << 50, ToFineMultiplier(0x1p-45)), 96);
  EXPECT_EQ(ScaleRoundingOnce(-(int64_t{1} << 61), ToFineMultiplier(0x1p-61)), -1);
  EXPECT_EQ(ToFineMultiplier(0x1p-65).mantissa, 0);
}

TEST(Float32Product, MultipliesInFloat32) {
  // The square is 1 + 2^-12 + 2^-26, whose last term a float cannot hold.
  constexpr float kScale = 1 + 0x1p-13F;
  EXPECT_EQ(ToMultiplier(Float32Product(kScale, kScale)).mantissa, kHalf + (1 << 18));
  EXPECT_EQ(ToMultiplier(double{kScale} * kScale).mantissa, kHalf + (1 << 18) + (1 << 4));
}

TEST(RoundingShift, RoundsTiesAwayFromZero) {
  EXPECT_EQ(RoundingShift(6, 2), 2);
  EXPECT_EQ(RoundingShift(5, 2), 1);
  EXPECT_EQ(RoundingShift(-5, 2), -1);
  EXPECT_EQ(RoundingShift(-6, 2), -2);
  EXPECT_EQ(RoundingShift(-7, 0), -7);
}

TEST(ScaleRoundingTwice, RoundsUpAndThenAwayFromZero) {
  EXPECT_EQ(ScaleRoundingTwice(1, ToMultiplier(0.5)), 1);
  EXPECT_EQ(ScaleRoundingTwice(-1, ToMultiplier(0.5)), 0);
  // A quarter becomes a half, and then one.
  EXPECT_EQ(ScaleRoundingTwice(1, ToMultiplier(0.25)), 1);
  EXPECT_EQ(ScaleRoundingTwice(-1, ToMultiplier(0.25)), 0);
  EXPECT_EQ(ScaleRoundingTwice(-2, ToMultiplier(0.25)), -1);
}

TEST(ScaleRoundingTwice, IsExactAtAndBeyondTheEndsOfInt32) {
  EXPECT_EQ(ScaleRoundingTwice(INT32_MIN, {INT32_MAX, 31}), -1);
  EXPECT_EQ(ScaleRoundingTwice(INT32_MAX, ToMultiplier(0x1p-24)), 128);
  EXPECT_EQ(ScaleRoundingTwice(-(int64_t{5} << 50), ToMultiplier(0x1p-32)), -(5 << 18));
}

TEST(ScaleRoundingOnce, RoundsTiesUpWithAShortMantissa) {
  EXPECT_EQ(ScaleRoundingOnce(1, ToMultiplier(0.25)), 0);
  EXPECT_EQ(ScaleRoundingOnce(2, ToMultiplier(0.25)), 1);
  EXPECT_EQ(ScaleRoundingOnce(-2, ToMultiplier(0.25)), 0);
  EXPECT_EQ(ScaleRoundingOnce(-3, ToMultiplier(0.25)), -1);
  EXPECT_EQ(ShortMantissa({kHalf + (1 << 15) - 1, 0}), 1 << 14);
  EXPECT_EQ(ShortMantissa({kHalf + (1 << 15), 0}), (1 << 14) + 1);
  EXPECT_EQ(ShortMantissa({INT32_MAX, 0}), INT16_MAX);
}

TEST(Scaling, SaturatesRatherThanOverflows) {
  constexpr int64_t kLargest = (int64_t{1} << 62) - 1;
  constexpr OutputStage kInt16 = {0, {INT16_MIN, INT16_MAX}};
  for (auto* const scale : {ScaleRoundingTwice, ScaleRoundingOnce}) {
    for (const double real : {0x1p-32, 0.999, 3.0, 1e30}) {
      EXPECT_EQ(kInt16.Finish(scale(kLargest, ToMultiplier(real))), INT16_MAX) << real;
      EXPECT_EQ(kInt16.Finish(scale(-kLargest, ToMultiplier(real))), INT16_MIN) << real;
      EXPECT_EQ(scale(0, ToMultiplier(real)), 0) << real;
    }
    EXPECT_EQ(kInt16.Finish(scale(-1, ToMultiplier(1e30))), INT16_MIN);
  }
}

}  // namespace
}  // namespace etalon
