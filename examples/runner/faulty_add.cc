#include "examples/runner/faulty_add.h"

#include "kernels/add.h"
#include "kernels/core/numbers.h"
#include "runtime/operators/list.h"

namespace example {
namespace {

using etalon::operators::kAdd;

// Where this kernel runs in place of the sound one, its plan follows that one's.
struct Plan {
  etalon::AddPlan sound;
  int32_t elements;  // Or 0, to run the sound one.
  int32_t zero_points[2];
  etalon::Multiplier gains[2];  // From an input's steps to 256ths of the output's.
  etalon::OutputStage output;
};

// It rounds in its own way, which is allowed. But it takes four elements at a time, and forgets
// those that are left over.
void AddInt8(const Plan& plan, const int8_t* a, const int8_t* b, int8_t* output) {
  for (int32_t first = 0; first + 4 <= plan.elements; first += 4) {
    for (int32_t i = first; i < first + 4; ++i) {
      const int64_t sum = ScaleRoundingTwice(a[i] - plan.zero_points[0], plan.gains[0]) +
                          ScaleRoundingTwice(b[i] - plan.zero_points[1], plan.gains[1]);
      output[i] = static_cast<int8_t>(plan.output.Finish((sum + 128) >> 8));
    }
  }
}

etalon::Status PlanAdd(etalon::Node& node) {
  ETALON_TRY(kAdd.plan(node));
  Plan plan = {node.GetPlan<etalon::AddPlan>(), 0, {}, {}, {}};
  const auto& output = node.output.quantization;
  if (node.output.type == etalon::Type::kInt8 && output &&
      node.input(0).shape == node.input(1).shape) {
    plan.elements = node.output.shape.elements();
    plan.output = {output->zero_point, QuantizedRange(node.activation(0), node.output)};
    for (int32_t i = 0; i < 2; ++i) {
      const etalon::Quantization input = *node.input(i).quantization;
      plan.zero_points[i] = input.zero_point;
      plan.gains[i] = etalon::ToMultiplier(256.0 * input.scale / output->scale);
      if (input.scale > 1024 * output->scale) plan.elements = 0;
    }
  }
  node.SetPlan(plan);
  return {};
}

etalon::Status RunAdd(const etalon::Invocation& call) {
  const Plan& plan = call.GetPlan<Plan>();
  if (plan.elements == 0) return kAdd.run(call);
  AddInt8(plan, etalon::At<int8_t>(call.inputs[0]), etalon::At<int8_t>(call.inputs[1]),
          etalon::At<int8_t>(call.output));
  return {};
}

}  // namespace

etalon::Operator FaultyAdd() {
  etalon::Operator faulty = kAdd;
  faulty.plan = PlanAdd;
  faulty.run = RunAdd;
  return faulty;
}

}  // namespace example
