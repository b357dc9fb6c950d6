// Inputs that are short lists of axes or sizes.
#ifndef RUNTIME_OPERATORS_INDICES_H_
#define RUNTIME_OPERATORS_INDICES_H_

#include <cstdint>

#include "runtime/operator.h"

namespace etalon::operators {

// The length and width of such an input.
struct IndexFormat {
  int32_t count = 0;
  int32_t element_bytes = 4;
};

Status CheckIndexInput(const Node& node, int32_t input, IndexFormat& format);

class Indices {
 public:
  static constexpr int32_t kCapacity = 2 * kMaxRank;

  Indices() = default;
  // int64 values saturate.
  Indices(IndexFormat format, const void* data);

  operator Span<const int32_t>() const { return {values_, static_cast<size_t>(count_)}; }

 private:
  int32_t values_[kCapacity] = {};
  int32_t count_ = 0;
};

// For an input that must be known at load.
Status ReadConstantIndices(const Node& node, int32_t input, Indices& indices);

// Lowers an operator that moves the elements of input 0 as its other inputs direct. If those are
// not constants, the output takes its stored shape, and each run plans again and checks against
// that.
template <typename Plan,
          Status (*kPlan)(const TensorInfo&, const Indices*, TensorInfo&, Plan&, Target),
          void (*kRun)(const Plan&, const void*, void*)>
struct IndexedMovement {
  static constexpr int32_t kMaxLists = 2;

  struct Immediate {
    uint32_t is_deferred = 0;
    Plan plan;
  };

  struct Deferred {
    uint32_t is_deferred = 1;
    Target target;
    int32_t type;
    int32_t zero_point;
    Shape input;
    Shape output;
    IndexFormat formats[kMaxLists];
  };

  static Status Lower(Node& node) {
    const TensorInfo input = node.input(0);
    Deferred deferred = {
        1,
        node.target,
        static_cast<int32_t>(input.type),
        static_cast<int32_t>(ZeroOf(node.output.quantization ? node.output : input)),
        input.shape,
        node.output.shape,
        {}};
    Indices lists[kMaxLists];
    bool all_constant = true;
    for (int32_t i = 0; i + 1 < node.inputs.size(); ++i) {
      ETALON_TRY(CheckIndexInput(node, i + 1, deferred.formats[i]));
      const NodeInput list = node.inputs[i + 1];
      all_constant = all_constant && list.is_constant;
      if (list.is_constant) lists[i] = Indices(deferred.formats[i], list.data);
    }
    if (all_constant) {
      Immediate immediate;
      ETALON_TRY(kPlan(input, lists, node.output, immediate.plan, node.target));
      node.SetPlan(immediate);
      return {};
    }
    ETALON_TRY(CheckTensor(input, Operand::Input(0)));
    ETALON_TRY(CheckSameType(node.output, Operand::Output(), input));
    node.SetPlan(deferred);
    return {};
  }

  static Status Run(const Invocation& call) {
    if (call.GetPlan<uint32_t>() != 0) return PlanAndRun(call);
    kRun(call.GetPlan<Immediate>().plan, call.inputs[0], call.output);
    return {};
  }

  [[gnu::noinline]] static Status PlanAndRun(const Invocation& call) {
    const auto& deferred = call.GetPlan<Deferred>();
    Indices lists[kMaxLists];
    for (int32_t i = 0; i + 1 < call.inputs.size(); ++i) {
      lists[i] = Indices(deferred.formats[i], call.inputs[i + 1]);
    }
    TensorInfo input = {static_cast<Type>(deferred.type), deferred.input};
    if (deferred.zero_point != 0) input.quantization = Quantization{1, deferred.zero_point};
    TensorInfo output = input;
    Plan plan;
    ETALON_TRY(kPlan(input, lists, output, plan, deferred.target));
    if (output.shape != deferred.output) {
      return {Operand::Output(), "this run's inputs give a shape other than the stored one"};
    }
    kRun(plan, call.inputs[0], call.output);
    return {};
  }
};

}  // namespace etalon::operators

#endif  // RUNTIME_OPERATORS_INDICES_H_
