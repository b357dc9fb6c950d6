// Plans and constants are persistent buffers of TFLM's arena, and scratch is its scratch.
#include "adapters/tflm/bridge.h"

#include <cstring>
#include <new>

#include "adapters/tflm/conversion.h"
#include "kernels/core/numbers.h"
#include "runtime/operator_names.h"
#include "tensorflow/lite/micro/micro_context.h"
#include "tensorflow/lite/micro/micro_log.h"

namespace etalon::tflm {
namespace {

using tflite::MicroContext;

constexpr Status kArenaIsFull = {{}, "the arena is too small"};

struct State {
  const Operator* op;
  const void* plan = nullptr;
  void* constants = nullptr;
  int scratch = -1;
};

TfLiteStatus Report(const State* state, const Status& status) {
  if (status.ok()) return kTfLiteOk;
  char text[160];
  Message message(text);
  status.Describe(message << (state != nullptr ? state->op->name : "Etalon") << ": ");
  MicroPrintf("%s", text);
  return kTfLiteError;
}

Status Describe(MicroContext& context, int index, Operand operand, NodeInput& described) {
  TfLiteTensor* const tensor = context.AllocateTempTfLiteTensor(index);
  if (tensor == nullptr) return kArenaIsFull;
  const Status status = Convert(*tensor, operand, described);
  context.DeallocateTempTfLiteTensor(tensor);
  return status;
}

// TFLM lays tensors out after every operator is prepared, so it is not too late for a stale shape.
Status Reshape(MicroContext& context, int index, const Shape& shape) {
  auto* const dims = static_cast<TfLiteIntArray*>(
      context.AllocatePersistentBuffer(sizeof(TfLiteIntArray) + sizeof(shape.dims)));
  TfLiteTensor* const tensor = context.AllocateTempTfLiteTensor(index);
  if (tensor == nullptr) return kArenaIsFull;
  if (dims != nullptr) {
    dims->size = shape.rank;
    std::memcpy(dims->data, shape.dims, sizeof(shape.dims));
    tensor->dims = context.GetEvalTensor(index)->dims = dims;
  }
  context.DeallocateTempTfLiteTensor(tensor);
  return dims != nullptr ? Status() : kArenaIsFull;
}

Status DescribeInputs(MicroContext& context, const TfLiteNode& source, const Operator& op,
                      Span<NodeInput> inputs) {
  for (int32_t i = 0; i < source.inputs->size; ++i) {
    new (&inputs[i]) NodeInput();
    if (source.inputs->data[i] < 0) {
      if (i < op.least_inputs || op.most_inputs == kAnyNumber)
        return {Operand::Input(i), "is missing"};
      continue;
    }
#ifdef USE_TFLM_COMPRESSION
    if (context.IsTensorCompressed(&source, i)) return {Operand::Input(i), "is compressed"};
#endif
    ETALON_TRY(Describe(context, source.inputs->data[i], Operand::Input(i), inputs[i]));
    // Descriptors expect the loader to have checked this much.
    ETALON_TRY(CheckTensor({inputs[i].info.type, inputs[i].info.shape}, Operand::Input(i)));
  }
  return {};
}

Status Plan(MicroContext& context, const TfLiteNode& source, Span<NodeInput> inputs, State& state) {
  const Operator& op = *state.op;
  ETALON_TRY(DescribeInputs(context, source, op, inputs));
  NodeInput output;
  ETALON_TRY(Describe(context, source.outputs->data[0], Operand::Output(), output));
  const OptionsTable options(op.options_type, source.builtin_data);
  Node node = {Span<const NodeInput>(inputs), options.view(), NativeTarget(), output.info};
  ETALON_TRY(op.plan(node));
  if (node.output.shape != output.info.shape) {
    ETALON_TRY(Reshape(context, source.outputs->data[0], node.output.shape));
  }

  const int32_t plan_bytes = RoundUp(node.plan_bytes, 16);
  void* const plan = context.AllocatePersistentBuffer(plan_bytes + node.constant_bytes);
  if (plan == nullptr) return kArenaIsFull;
  state.plan = std::memcpy(plan, node.plan, node.plan_bytes);
  state.constants = At(plan, plan_bytes);
  if (node.constant_bytes != 0) op.pack(node, state.constants);
  const bool has_scratch =
      node.scratch_bytes == 0 ||
      context.RequestScratchBufferInArena(node.scratch_bytes, &state.scratch) == kTfLiteOk;
  return has_scratch ? Status() : kArenaIsFull;
}

Status CheckAndPlan(MicroContext& context, const TfLiteNode& source, State* state) {
  if (state == nullptr) return kArenaIsFull;
  const Operator& op = *state->op;
  if (op.run == nullptr || op.code == kCustomOperatorCode) return {{}, "has no kernel for TFLM"};
  const int32_t count = source.inputs != nullptr ? source.inputs->size : 0;
  const int32_t outputs = source.outputs != nullptr ? source.outputs->size : 0;
  if (count < op.least_inputs || count > op.most_inputs || outputs != 1) {
    return {{}, "does not take {} inputs and {} outputs", count, outputs};
  }
  uint8_t* const memory = context.AllocateTempBuffer(count * sizeof(NodeInput), alignof(NodeInput));
  if (memory == nullptr) return kArenaIsFull;
  const Status status =
      Plan(context, source, {At<NodeInput>(memory), static_cast<size_t>(count)}, *state);
  context.DeallocateTempBuffer(memory);
  return status;
}

}  // namespace

void* Init(const Operator& op, TfLiteContext* context) {
  void* const memory = context->AllocatePersistentBuffer(context, sizeof(State));
  return memory != nullptr ? new (memory) State{&op} : nullptr;
}

TfLiteStatus Prepare(TfLiteContext* context, TfLiteNode* node) {
  auto* const state = static_cast<State*>(node->user_data);
  return Report(state, CheckAndPlan(*tflite::GetMicroContext(context), *node, state));
}

TfLiteStatus Invoke(TfLiteContext* context, TfLiteNode* node) {
  const State& state = *static_cast<const State*>(node->user_data);
  const auto data = [&](int index) -> void* {
    return index < 0 ? nullptr : context->GetEvalTensor(context, index)->data.data;
  };
  const auto input = [&](int32_t i) -> const void* { return data(node->inputs->data[i]); };
  // Kernels add offsets of 0 to a scratch pointer that they do not use.
  void* const scratch =
      state.scratch < 0 ? state.constants : context->GetScratchBuffer(context, state.scratch);
  return Report(&state, state.op->run({state.plan,
                                       {node->inputs->size, input},
                                       data(node->outputs->data[0]),
                                       state.constants,
                                       scratch}));
}

}  // namespace etalon::tflm
