#include "conformance/generators/draft.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "conformance/generators/subjects.h"
#include "conformance/reference/arithmetic.h"
#include "conformance/reference/graph.h"
#include "runtime/operator_names.h"

namespace etalon::generators {
namespace {

using reference::Highest;
using reference::Lowest;

void DrawFloats(Choices& choices, Data data, Random& random, Value& value) {
  const float range = choices.Scale(-3, 5);
  const bool special =
      (data == Data::kAnyFloats || data == Data::kNormalFloats) && choices.OneIn(3);
  // Subnormals loosen the tolerance, so only some cases have them.
  const float tiny = special && data == Data::kAnyFloats && choices.OneIn(4) ? FLT_MIN / 2 : 1;
  const float specials[] = {0.0F, -0.0F, INFINITY, -INFINITY, NAN, FLT_MAX, -FLT_MAX, tiny};
  for (int64_t i = 0, size = value.size(); i < size; ++i) {
    value.SetNumber(i, special && random.Next() % 3 == 0 ? specials[random.Next() % 8]
                                                         : range * random.Signed());
  }
}

void DrawIntegers(Choices& choices, Data data, Random& random, Value& value) {
  enum Style { kUniform, kNearZero, kEnds };
  const Style style = choices.Pick({kUniform, kUniform, kUniform, kUniform, kNearZero, kEnds});
  const int64_t ends[] = {Lowest(value.type), Highest(value.type)};
  const int64_t favoured = ends[choices.Below(2)];
  for (int64_t i = 0, size = value.size(); i < size; ++i) {
    auto bits = static_cast<int64_t>(random.Next());
    if (value.type == Type::kBool) {
      bits &= 1;
    } else if (data == Data::kExtreme) {
      bits = (bits >> 58) == 0 ? bits : favoured;
    } else if (style == kNearZero) {
      bits = std::clamp(value.zero_point + (bits >> 59), ends[0], ends[1]);
    } else if (style == kEnds && (bits >> 62) != 0) {
      bits = ends[bits & 1];
    }
    value.SetInteger(i, bits);
  }
}

class PendingCall {
 public:
  PendingCall(const Use& use, const GraphSpec& graph) : options_(use.options) {
    call.options = options_.view();
    for (const int32_t tensor : use.inputs) {
      call.inputs.push_back(tensor < 0 ? nullptr : &graph.tensors[tensor].value);
    }
  }

  reference::Call call;

 private:
  StandaloneOptions options_;
};

// The reference's own judge: it must stay close to the same operator in float64.
void HoldToRealArithmetic(const Use& use, const Value& output, const Value& real) {
  const double allowed = use.steps_from_real(output.scale());
  for (int64_t i = 0, size = output.size(); i < size; ++i) {
    const double ideal = std::clamp<double>(real.Number(i) / output.scale() + output.zero_point,
                                            Lowest(output.type), Highest(output.type));
    // A NaN has no ideal.
    if (std::abs(output.Number(i) - ideal) > allowed) {
      throw std::logic_error(absl::StrCat("the reference for ", use.op.name, " gives ",
                                          output.Number(i), " at ", i, ", but float64 gives ",
                                          ideal));
    }
  }
}

}  // namespace

Value Kind(Type type) { return {{type}}; }
Value Kind(Type type, float scale, int64_t zero_point) { return {{type}, {scale}, zero_point}; }

Value DrawKind(Choices& choices, Type type) {
  if (!TypeSet{Type::kInt8, Type::kUint8, Type::kInt16}.Has(type)) return Kind(type);
  const float scale = type == Type::kInt16 ? choices.Scale(-15, -10) : choices.Scale(-8, -2);
  return Kind(type, scale, choices.ZeroPoint(type));
}

Type DrawAnyType(Choices& choices) {
  if (!choices.OneIn(3))
    return choices.Pick({Type::kInt8, Type::kInt8, Type::kInt16, Type::kFloat32});
  return choices.Pick({Type::kUint8, Type::kInt32, Type::kInt64, Type::kBool, Type::kFloat16,
                       Type::kFloat64, Type::kUint16, Type::kUint32, Type::kUint64,
                       Type::kComplex64, Type::kBfloat16});
}

int32_t Draft::Tensor(Value value, Role role) {
  const auto index = static_cast<int32_t>(graph.tensors.size());
  const bool is_constant = role == Role::kConstant || (role == Role::kEither && choices.OneIn(4));
  value.is_constant = is_constant;
  int32_t misalignment = 0;
  if (is_constant) {
    misalignment = 4 * choices.Below(4);
  } else {
    graph.inputs.push_back(index);
  }
  graph.tensors.push_back({std::move(value), is_constant, misalignment});
  return index;
}

int32_t Draft::Drawn(Value kind, const Dims& shape, Role role, Data data) {
  kind.Resize(shape);
  kind.error = 0;
  Random random(choices.Below(1 << 16));
  (kind.type == Type::kFloat32 ? DrawFloats : DrawIntegers)(choices, data, random, kind);
  return Tensor(std::move(kind), role);
}

int32_t Draft::IndexList(const Dims& values, Role role, const Dims& shape) {
  Value list = Kind(Type::kInt32);
  list.Resize(shape);
  for (size_t i = 0; i < values.size(); ++i) list.SetInteger(i, values[i]);
  return Tensor(std::move(list), role);
}

int32_t Draft::Apply(const Use& use, Value kind) {
  const PendingCall pending(use, graph);
  reference::Function* const function = reference::FunctionOf(use.op);
  kind.error = 0;

  kind.is_constant =
      std::all_of(pending.call.inputs.begin(), pending.call.inputs.end(),
                  [](const Value* input) { return input == nullptr || input->is_constant; });
  function(pending.call, kind);
  if (kind.is_quantized() && use.steps_from_real != nullptr) {
    HoldToRealArithmetic(use, kind, reference::InRealNumbers(function, pending.call));
  }
  const auto version_of = FindSubject(use.op.name)->generator.version;
  const int32_t version = version_of != nullptr ? version_of(pending.call, kind) : 1;
  const auto output = static_cast<int32_t>(graph.tensors.size());
  graph.tensors.push_back({std::move(kind)});
  graph.operators.push_back({use.op.code,
                             use.op.code == kCustomOperatorCode ? use.op.name : "",
                             version,
                             use.inputs,
                             {output},
                             use.options});
  return output;
}

int32_t Draft::ApplyMovement(Use use, const Value& kind) {
  use.steps_from_real = nullptr;
  const int32_t output = Apply(use, kind);
  MaySpoil("types_differ", [=](Draft& d) {
    d[output].type = d[output].type == Type::kInt32 ? Type::kFloat32 : Type::kInt32;
  });
  return output;
}

int32_t Draft::ApplyCalibrated(const Use& use, Type type) {
  if (!(*this)[use.inputs[0]].is_quantized()) return Apply(use, Kind(type));
  double low = 0;
  double high = 0;
  for (const double real :
       reference::InRealNumbers(reference::FunctionOf(use.op), PendingCall(use, graph).call)
           .Numbers()) {
    if (!std::isfinite(real)) continue;
    low = std::min(low, real);
    high = std::max(high, real);
  }
  if (type == Type::kInt16) low = -(high = std::max(high, -low));
  const double span = high > low ? high - low : 1;
  double scale = span / static_cast<double>(Highest(type) - Lowest(type));
  int64_t zero_point = type == Type::kInt16 ? 0 : Lowest(type) + std::llround(-low / scale);
  switch (choices.Below(12)) {
    case 1:
    case 2:
    case 3:
      scale = std::ldexp(1.0, std::ilogb(scale) + choices.Below(2));
      break;
    case 4:
    case 5:
      scale *= choices.Scale(-3, 1);
      zero_point = choices.ZeroPoint(type);
      break;
    case 6:
      scale *= choices.Scale(-28, 28);
      break;
    default:
      scale *= choices.Scale(0, 1) * 0.75;
  }
  return Apply(
      use, Kind(type, static_cast<float>(std::clamp<double>(scale, FLT_MIN, FLT_MAX)), zero_point));
}

void Draft::MaySpoil(std::string name, std::function<void(Draft&)> spoil) {
  faults_.emplace_back(std::move(name), std::move(spoil));
}

void Draft::OfferCommonFaults() {
  const int32_t input = last_operator().inputs[0];
  const int32_t output = last_operator().outputs[0];
  MaySpoil("no_inputs", [](Draft& d) { d.last_operator().inputs.clear(); });
  MaySpoil("absent_input", [](Draft& d) { d.last_operator().inputs[0] = -1; });
  MaySpoil("unknown_tensor",
           [](Draft& d) { d.last_operator().inputs[0] = d.graph.tensors.size(); });
  MaySpoil("reads_own_output", [=](Draft& d) {
    d.last_operator().inputs[0] = output;
    d[output].shape = {1};
  });
  MaySpoil("overwrites_input", [=](Draft& d) { d.last_operator().outputs[0] = input; });
  MaySpoil("string_output", [=](Draft& d) { d[output].type = static_cast<Type>(5); });
  if (graph.operators.size() == 1) {
    MaySpoil("negative_size", [=](Draft& d) { d[input].shape.insert(d[input].shape.begin(), -3); });
    MaySpoil("huge_input", [=](Draft& d) { d[input].shape = {1 << 16, 1 << 16, 1, 1}; });
    MaySpoil("rank_7", [=](Draft& d) { d[input].shape.resize(7, 1); });
  }
  if (graph.tensors[input].has_data && (*this)[input].size() > 1) {
    MaySpoil("short_constant", [=](Draft& d) { d[input].bytes.pop_back(); });
  }
  const bool is_graph_output = std::count(graph.outputs.begin(), graph.outputs.end(), output) != 0;
  if (!(*this)[output].is_quantized() || !is_graph_output) return;
  MaySpoil("bad_scale",
           [=](Draft& d) { d[output].scales = {d.choices.Pick({0.0F, -0.5F, INFINITY, NAN})}; });
  MaySpoil("bad_zero_point", [=](Draft& d) {
    d[output].zero_point =
        d.choices.Pick({Highest(d[output].type) + 1, Lowest(d[output].type) - 1, int64_t{1} << 32});
  });
}

void Draft::SettleOutputs() {
  std::set<int32_t> settled(graph.outputs.begin(), graph.outputs.end());
  for (const OperatorSpec& op : graph.operators) settled.insert(op.inputs.begin(), op.inputs.end());
  for (const OperatorSpec& op : graph.operators) {
    if (settled.count(op.outputs[0]) == 0) graph.outputs.push_back(op.outputs[0]);
  }
}

Case Draft::Finish(bool spoiled) {
  SettleOutputs();
  Case result;
  result.refuse = spoiled;
  if (spoiled) {
    // An operator's own faults say more, so they get half of the cases.
    if (faults_.empty() || choices.Flip()) {
      faults_.clear();
      OfferCommonFaults();
    }
    const auto& [name, spoil] = faults_[choices.Below(faults_.size())];
    spoil(*this);
    result.name = name;
  } else {
    for (const int32_t tensor : graph.outputs) {
      result.expected.push_back((*this)[tensor]);
      result.tolerance = std::max(result.tolerance, (*this)[tensor].error);
    }
  }
  for (TensorSpec& tensor : graph.tensors) {
    const size_t bytes = tensor.value.size() * ElementBytes(tensor.value.type);
    if (tensor.has_data && result.name != "short_constant" && bytes < 1 << 24)
      tensor.value.bytes.resize(bytes);
  }
  WriteInto(result);
  return result;
}

void Draft::WriteInto(Case& result) {
  // A fault may have changed an input's shape, and the data follows where it can.
  for (const int32_t tensor : graph.inputs) {
    Array& input = result.inputs.emplace_back((*this)[tensor]);
    if (!input.shape.empty() && input.shape[0] == -1) input.shape[0] = 1;  // An open batch size.
    const bool absurd =
        input.size() >= 1 << 20 || ElementBytes(input.type) == 0 ||
        std::any_of(input.shape.begin(), input.shape.end(), [](int32_t size) { return size < 0; });
    if (absurd) input = {Type::kInt8, {0}};
    input.bytes.resize(input.size() * ElementBytes(input.type));
  }
  result.model = WriteModel(graph);
}

}  // namespace etalon::generators
