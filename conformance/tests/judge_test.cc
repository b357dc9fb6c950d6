#include "conformance/checking/judge.h"

#include <limits>

#include "conformance/tests/test_models.h"
#include "gtest/gtest.h"

namespace etalon {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

std::string Text(const Verdict& verdict) {
  if (verdict.kind == Verdict::kPassed) return "passed";
  return (verdict.kind == Verdict::kSkipped ? "skipped: " : "") + verdict.reason;
}

std::string Compare(const Array& expected, const Array& actual, double tolerance = 0) {
  Case vector;
  vector.expected = {expected};
  vector.tolerance = tolerance;
  return Text(Judge(vector, {Outcome::kRan, "", {actual}}));
}

TEST(Judge, NamesTheFirstWrongIndexAndBothValues) {
  const Array expected = Int32s({2, 3}, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(Compare(expected, expected), "passed");
  EXPECT_EQ(Compare(expected, Int32s({2, 3}, {1, 2, 3, -40, 5, 7})),
            "output 0 at [1,0] is -40, expected 4 (2 of 6 differ)");
}

TEST(Judge, FailsTheSameBytesInAnotherShapeOrType) {
  EXPECT_EQ(Compare(Int32s({1, 2}, {1, 2}), Int32s({2, 1}, {1, 2})),
            "output 0 is int32 [2,1], expected int32 [1,2]");
  EXPECT_EQ(Compare(Int32s({1}, {0}), Floats({1}, {0})),
            "output 0 is float32 [1], expected int32 [1]");
}

TEST(Judge, LooksAtEveryOutput) {
  Case vector;
  vector.expected = {Int32s({1}, {1}), Int32s({1}, {2})};
  EXPECT_EQ(Text(Judge(vector, {Outcome::kRan, "", {Int32s({1}, {1})}})),
            "gave 1 outputs, expected 2");
  EXPECT_EQ(Text(Judge(vector, {Outcome::kRan, "", {Int32s({1}, {1}), Int32s({1}, {3})}})),
            "output 1 at [0] is 3, expected 2 (1 of 1 differ)");
}

TEST(Judge, AllowsTheToleranceAndNoMore) {
  EXPECT_EQ(Compare(Floats({2}, {1, 1}), Floats({2}, {1.25, 0.75}), 0.25), "passed");
  EXPECT_EQ(Compare(Floats({1}, {1}), Floats({1}, {0.625}), 0.25),
            "output 0 at [0] is 0.625, expected 1 within 0.25 (1 of 1 differ)");
  EXPECT_EQ(Compare(Int32s({2}, {5, 5}), Int32s({2}, {4, 6}), 1), "passed");
  EXPECT_NE(Compare(Int32s({1}, {5}), Int32s({1}, {7}), 1), "passed");
  EXPECT_NE(Compare(Floats({1}, {1}), Floats({1}, {1 + 0x1p-23F})), "passed");
}

TEST(Judge, MatchesNanOnlyWithNan) {
  EXPECT_EQ(Compare(Floats({2}, {kNan, 0}), Floats({2}, {-kNan, -0.0F})), "passed");
  EXPECT_NE(Compare(Floats({1}, {1}), Floats({1}, {kNan}), 1e30), "passed");
  EXPECT_NE(Compare(Floats({1}, {kNan}), Floats({1}, {1}), 1e30), "passed");
  EXPECT_NE(Compare(Floats({1}, {kInfinity}), Floats({1}, {-kInfinity}), 1e30), "passed");
}

TEST(Judge, TellsNeighbouringInt64ValuesApart) {
  EXPECT_EQ(Compare(ArrayOf<int64_t>(Type::kInt64, {1}, {INT64_MAX}),
                    ArrayOf<int64_t>(Type::kInt64, {1}, {INT64_MAX - 1})),
            "output 0 at [0] is 9223372036854775806, expected 9223372036854775807 (1 of 1 differ)");
}

TEST(Judge, ReadsUint64AsUnsigned) {
  EXPECT_EQ(Compare(ArrayOf<uint64_t>(Type::kUint64, {1}, {0}),
                    ArrayOf<uint64_t>(Type::kUint64, {1}, {UINT64_MAX}), 1),
            "output 0 at [0] is 18446744073709551615, expected 0 within 1 (1 of 1 differ)");
}

TEST(Judge, PassesAnInvalidModelOnlyIfItIsRefused) {
  const Case invalid = InvalidAdd("invalid");
  EXPECT_EQ(Text(Judge(invalid, {Outcome::kRefused, "why"})), "passed");
  EXPECT_EQ(Text(Judge(invalid, {Outcome::kRan})), "accepted a model that must be refused");
  EXPECT_EQ(Text(Judge(invalid, {Outcome::kUnfitInputs})), "accepted a model that must be refused");
  EXPECT_EQ(Text(Judge(invalid, {Outcome::kBroke, "fault"})), "fault");
}

TEST(Judge, NeverPassesAValidModelThatDidNotRun) {
  const Case valid = AddThenTranspose("valid");
  EXPECT_EQ(Text(Judge(valid, {Outcome::kRefused, "why"})), "refused: why");
  EXPECT_EQ(Text(Judge(valid, {Outcome::kUnfitInputs, "unfit"})), "unfit");
  EXPECT_EQ(Text(Judge(valid, {Outcome::kSkipped, "too large"})), "skipped: too large");
}

}  // namespace
}  // namespace etalon
