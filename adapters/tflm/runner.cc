// A runner for your own TensorFlow Lite Micro tree, and whichever kernels it is built with. Add
// this file and etalon_runner.h to your build.
//
// On a desktop, define ETALON_RUNNER_STDIO, and this is a whole program. In firmware, call
//
//   extern "C" void EtalonServeTflm(int (*read)(void), void (*write)(const uint8_t*, size_t));
//
// with functions that wait for a byte from the serial line, and write bytes to it.
#include <cstring>

#include "etalon_runner.h"
#include "tensorflow/lite/micro/memory_helpers.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"
#include "tensorflow/lite/schema/schema_generated.h"

#ifdef ETALON_RUNNER_STDIO
#define ETALON_DEFAULT_KIB(on_a_board) 65536
#else
#define ETALON_DEFAULT_KIB(on_a_board) on_a_board
#endif

// The defaults hold the short suite.
#ifndef ETALON_BUFFER_KIB
#define ETALON_BUFFER_KIB ETALON_DEFAULT_KIB(8)
#endif
#ifndef ETALON_ARENA_KIB
#define ETALON_ARENA_KIB ETALON_DEFAULT_KIB(24)
#endif

// Define a shorter list to save flash. Any other operator is reported as unsupported.
#ifndef ETALON_TFLM_OPERATORS
// clang-format off
#define ETALON_TFLM_OPERATORS(X) \
  X(Add) X(AddN) X(AveragePool2D) X(BatchMatMul) X(BatchToSpaceNd) X(Concatenation) X(Conv2D) \
  X(DepthwiseConv2D) X(Dequantize) X(ExpandDims) X(FullyConnected) X(Logistic) X(MaxPool2D) \
  X(Mean) X(Mul) X(Pack) X(Pad) X(Quantize) X(Relu) X(Relu6) X(Reshape) X(ReverseV2) X(Rsqrt) \
  X(Shape) X(Softmax) X(SpaceToBatchNd) X(SquaredDifference) X(Squeeze) X(StridedSlice) X(Sub) \
  X(Tanh) X(Transpose)
// clang-format on
#endif

namespace {

#define ETALON_COUNT(Name) +1  // NOLINT(bugprone-macro-parentheses)
#define ETALON_ADD(Name) resolver.Add##Name();
using Resolver = tflite::MicroMutableOpResolver<0 ETALON_TFLM_OPERATORS(ETALON_COUNT)>;

alignas(16) uint8_t buffer[ETALON_BUFFER_KIB << 10];
alignas(16) uint8_t arena[ETALON_ARENA_KIB << 10];
const Resolver* operators = nullptr;

EtalonStatus Decline(EtalonCase* job, const char* reason) {
  // TFLM gives the same status for an invalid model, an unsupported one and a full arena.
  job->reason = reason;
  return kEtalonUnsupported;
}

EtalonStatus Run(EtalonCase* job) {
  // So that a kernel which reads what it never wrote does not pass by luck. TFLM uses both ends.
  constexpr size_t kPoisoned = sizeof(arena) / 2 < (1 << 18) ? sizeof(arena) / 2 : 1 << 18;
  std::memset(arena, 0xA5, kPoisoned);
  std::memset(arena + sizeof(arena) - kPoisoned, 0xA5, kPoisoned);
  const tflite::Model* const model = tflite::GetModel(job->model);
  tflite::MicroInterpreter interpreter(model, *operators, arena, sizeof(arena));
  if (interpreter.AllocateTensors() != kTfLiteOk) return Decline(job, "AllocateTensors failed");
  if (interpreter.inputs_size() != job->input_count) return Decline(job, "the inputs do not fit");
  for (uint32_t i = 0; i < job->input_count; ++i) {
    const EtalonTensor input = EtalonInput(job, i);
    if (interpreter.input(i)->bytes != input.bytes) return Decline(job, "the inputs do not fit");
    if (input.bytes != 0) std::memcpy(interpreter.input(i)->data.data, input.data, input.bytes);
  }
  if (interpreter.Invoke() != kTfLiteOk) return Decline(job, "Invoke failed");
  const auto& tensors = *model->subgraphs()->Get(0)->tensors();
  for (uint32_t i = 0; i < interpreter.outputs_size(); ++i) {
    const TfLiteTensor& output = *interpreter.output(i);
    // A kernel may have changed its shape, which leaves output.bytes stale.
    size_t bytes = 0;
    if (tflite::TfLiteTypeSizeOf(output.type, &bytes) != kTfLiteOk) return Decline(job, "its type");
    for (int axis = 0; axis < output.dims->size; ++axis) bytes *= output.dims->data[axis];
    static_assert(sizeof(output.dims->data[0]) == sizeof(int32_t));
    EtalonOutput(job, {static_cast<uint32_t>(tensors.Get(interpreter.outputs().Get(i))->type()),
                       static_cast<uint32_t>(output.dims->size),
                       reinterpret_cast<const int32_t*>(output.dims->data), output.data.data,
                       static_cast<uint32_t>(bytes)});
  }
  return kEtalonRan;
}

}  // namespace

extern "C" void EtalonServeTflm(EtalonReader* read, EtalonWriter* write) {
  Resolver resolver;
  ETALON_TFLM_OPERATORS(ETALON_ADD)
  operators = &resolver;
  EtalonServe("tflm", Run, read, write, buffer, sizeof(buffer));
}

#ifdef ETALON_RUNNER_STDIO
int main() { EtalonServeTflm(EtalonReadStdin, EtalonWriteStdout); }
#endif
