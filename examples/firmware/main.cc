// Runs a small convolutional network once, and checks its answer.
#include <cstring>

#include "application.h"
#include "runtime/interpreter.h"
#include "runtime/operators/list.h"

#define EXAMPLE_EMBED(name, file)                                                       \
  extern "C" const uint8_t name##_begin[], name##_end[];                                \
  asm(".pushsection .rodata; .balign 16; " #name "_begin: .incbin \"" file "\"; " #name \
      "_end: .popsection")

EXAMPLE_EMBED(model, "model.tflite");
// A .npy file ends with its values.
EXAMPLE_EMBED(input, "input0.npy");
EXAMPLE_EMBED(expected, "expected0.npy");

namespace example {
namespace {

namespace ops = etalon::operators;

// `etalon inspect --target cortex-m4` gives both.
const etalon::Operator* const kOperators[] = {
    &ops::kConv2D,  &ops::kFullyConnected, &ops::kMaxPool2D, &ops::kPack,
    &ops::kReshape, &ops::kShape,          &ops::kSoftmax,   &ops::kStridedSlice};
alignas(8) uint8_t arena[7464];

}  // namespace

bool Main() {
  char why[200];
  etalon::Interpreter interpreter(kOperators);
  const etalon::Span<const uint8_t> model(model_begin, model_end - model_begin);
  if (!interpreter.Load(model, arena, etalon::Message(why)).ok()) return Print(why), false;

  const auto input = interpreter.input(0);
  std::memcpy(input.data, input_end - input.info.bytes(), input.info.bytes());
  if (!interpreter.Invoke(etalon::Message(why))) return Print(why), false;

  const auto output = interpreter.output(0);
  const bool is_right =
      std::memcmp(output.data, expected_end - output.info.bytes(), output.info.bytes()) == 0;
  Print(is_right ? "the output is right" : "the output is WRONG");
  Print(etalon::NativeTarget() == etalon::Target::kPortable ? "\n" : ", from tuned loops\n");
  return is_right;
}

}  // namespace example
