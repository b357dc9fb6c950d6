// What the tests of the plan-and-run API share.
#ifndef KERNELS_TESTS_PLANNING_H_
#define KERNELS_TESTS_PLANNING_H_

#include <string>

#include "gtest/gtest.h"
#include "kernels/core/status.h"
#include "kernels/core/target.h"
#include "kernels/core/tensor.h"

namespace etalon {

// Empty on success.
inline std::string Text(const Status& status) {
  char text[256];
  Message message(text);
  status.Describe(message);
  return text;
}

inline TensorInfo Quantized(Type type, const Shape& shape, float scale, int32_t zero_point = 0) {
  return {type, shape, Quantization{scale, zero_point}};
}

// Those that are foreign to this machine must give the right answers too.
inline auto EveryTarget() {
  return testing::Values(Target::kPortable, Target::kArmDsp, Target::kHelium, Target::kX86Avx2,
                         Target::kX86Avx512);
}

inline std::string TargetName(const testing::TestParamInfo<Target>& test) {
  constexpr const char* kNames[] = {"Portable", "ArmDsp", "Helium", "Avx2", "Avx512"};
  return kNames[static_cast<int>(test.param)];
}

}  // namespace etalon

#endif  // KERNELS_TESTS_PLANNING_H_
