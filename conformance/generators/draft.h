// A case in the making. Each operator runs on the reference as it is added, so a generator never
// works out shapes or answers itself.
#ifndef CONFORMANCE_GENERATORS_DRAFT_H_
#define CONFORMANCE_GENERATORS_DRAFT_H_

#include <functional>
#include <string>
#include <vector>

#include "conformance/cases/case.h"
#include "conformance/generators/choices.h"
#include "conformance/generators/model_writer.h"
#include "runtime/operator.h"

namespace etalon::generators {

using reference::Value;

// A type and its quantization, without shape or data.
Value Kind(Type type);
Value Kind(Type type, float scale, int64_t zero_point);
// With the quantization of an ordinary tensor if it is int8, uint8 or int16.
Value DrawKind(Choices& choices, Type type);
// Any type, favouring the common ones.
Type DrawAnyType(Choices& choices);

enum class Data {
  kOrdinary,      // Any integers, or moderate floats.
  kNormalFloats,  // Infinities, NaNs and signed zeros too.
  kAnyFloats,     // And subnormals.
  kExtreme,       // Nearly all at one end of the range, for the largest sums.
};

enum class Role { kInput, kConstant, kEither };

// How far a quantized result may be from real arithmetic, in steps, given the output's scale.
using StepBound = std::function<double(double scale)>;

struct Use {
  const Operator& op;
  Dims inputs;
  OptionsSpec options = {};
  StepBound steps_from_real = [](double) { return 1; };
};

class Draft {
 public:
  explicit Draft(Choices& source) : choices(source) {}

  // These return the new tensor's index.
  int32_t Tensor(Value value, Role role);
  int32_t Drawn(Value kind, const Dims& shape, Role role, Data data = Data::kOrdinary);
  int32_t IndexList(const Dims& values, Role role, const Dims& shape);
  int32_t IndexList(const Dims& values, Role role) {
    return IndexList(values, role, {static_cast<int32_t>(values.size())});
  }

  // Adds an operator whose output is of `kind`, and returns that output.
  int32_t Apply(const Use& use, Value kind);
  // The same, with the kind of input 0.
  int32_t Apply(const Use& use) { return Apply(use, (*this)[use.inputs[0]]); }
  // Apply for an operator that only moves elements, and so has no arithmetic to judge.
  int32_t ApplyMovement(Use use, const Value& kind);
  // The same, with quantization that mostly suits the results, and is sometimes extreme.
  int32_t ApplyCalibrated(const Use& use, Type type);

  Value& operator[](int32_t tensor) { return graph.tensors[tensor].value; }
  OperatorSpec& last_operator() { return graph.operators.back(); }

  // Offers a change that makes the finished draft invalid. It must capture by value.
  void MaySpoil(std::string name, std::function<void(Draft&)> spoil);

  // For graphs, since an operator's own faults assume that it is the last.
  void ForgetFaults() { faults_.clear(); }

  // The outputs become the tensors that nothing reads, and any already listed in `graph`.
  void SettleOutputs();
  // Sets the case's model and inputs.
  void WriteInto(Case& result);
  // Does both, and sets what is expected. If `spoiled`, the case must be refused, and its name is
  // that of the fault.
  Case Finish(bool spoiled);

  Choices& choices;
  GraphSpec graph;
  // In a graph, a layer that other runtimes refuse would hide all the others from them.
  bool avoids_corners = false;

 private:
  void OfferCommonFaults();

  std::vector<std::pair<std::string, std::function<void(Draft&)>>> faults_;
};

struct Generator {
  int32_t vectors;  // In the built-in suite.
  void (*generate)(Draft& draft);
  // The version that the converter would write for a use of the operator. Null for 1.
  int32_t (*version)(const reference::Call& call, const Value& output) = nullptr;
};

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_DRAFT_H_
