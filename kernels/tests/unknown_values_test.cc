// Values that no model file can carry, and so no vector or fuzzer either.
#include "kernels/pool.h"
#include "kernels/tests/planning.h"
#include "kernels/unary.h"

namespace etalon {
namespace {

const TensorInfo kImage = {Type::kFloat32, {1, 2, 2, 1}};

TEST(UnknownValue, OfAPoolIsRefused) {
  PoolOptions options;
  options.kind = static_cast<decltype(options.kind)>(7);
  TensorInfo output;
  PoolPlan plan;
  EXPECT_EQ(Text(PlanPool(kImage, options, output, plan)), "kind 7 is unknown");
}

TEST(UnknownValue, OfAUnaryFunctionIsRefused) {
  TensorInfo output;
  UnaryPlan plan;
  EXPECT_EQ(Text(PlanUnary(static_cast<UnaryFunction>(99), kImage, output, plan)),
            "function 99 is unknown");
}

}  // namespace
}  // namespace etalon
