// Damaged models are refused with a message, or run within their memory. The sanitizers judge that.
#include <cstring>

#include "conformance/generators/operators.h"
#include "gtest/gtest.h"
#include "runtime/tests/loaded_model.h"

namespace etalon {
namespace {

using generators::Choices;

std::string Mutate(std::string model, Choices& choices) {
  for (int left = choices.Between(1, 3); left > 0; --left) {
    const int32_t at = choices.Below(model.size());
    if (choices.Flip()) {
      model[at] = static_cast<char>(model[at] ^ (1 << choices.Below(8)));
    } else if (const size_t word = at & ~3; word + 4 <= model.size()) {
      const auto value = choices.Pick<int32_t>({0, 1, 2, 7, -1, 1 << 16, INT32_MAX, INT32_MIN});
      std::memcpy(&model[word], &value, sizeof(value));
    }
  }
  return model;
}

void Exercise(const generators::Generator& generator) {
  // In a larger model, most mutations would only change weights.
  constexpr size_t kLargestModel = 2048;
  int refused = 0;
  int ran = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Choices choices(seed);
    generators::Draft draft(choices);
    generator.generate(draft);
    const Case original = draft.Finish(false);
    for (int round = 0; round < 100 && original.model.size() <= kLargestModel; ++round) {
      const std::string model = Mutate(original.model, choices);
      const Target target = choices.Pick({NativeTarget(), Target::kArmDsp, Target::kHelium});
      const LoadedModel roomy(model, 1 << 16, target);
      if (!roomy.result.ok()) {
        ASSERT_NE(roomy.message, "") << "seed " << seed << ", round " << round;
        ++refused;
        continue;
      }
      const LoadedModel exact(model, roomy.result.arena_bytes, target);
      ASSERT_TRUE(exact.result.ok()) << "seed " << seed << ", round " << round;
      for (int32_t i = 0; i < exact.interpreter.input_count(); ++i) {
        const TensorView<void> input = exact.interpreter.input(i);
        // The original values, so that indices which arrive at run time are often valid.
        std::string bytes =
            i < static_cast<int32_t>(original.inputs.size()) ? original.inputs[i].bytes : "";
        bytes.resize(input.info.bytes());
        bytes.copy(static_cast<char*>(input.data), bytes.size());
      }
      ran += exact.interpreter.Invoke() ? 1 : 0;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(ran, 0);
}

#define ETALON_MUTATION_TEST(Name) \
  TEST(MutatedModels, Name) { Exercise(generators::k##Name); }
ETALON_OPERATORS(ETALON_MUTATION_TEST)

}  // namespace
}  // namespace etalon
