#include "conformance/reference/graph.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "conformance/reference/operators.h"
#include "runtime/model_file.h"
#include "runtime/support.h"

namespace etalon::reference {
namespace {

constexpr char kScopeMark[] = "etalon.OutOfScope";

Value Dequantized(const Value& value) {
  Value real = {{Type::kFloat64}};
  real.is_real = true;
  real.is_constant = value.is_constant;
  real.Resize(value.shape);
  const bool per_channel = value.scales.size() > 1;
  const int64_t inner =
      per_channel ? ElementCount({value.shape.begin() + value.channel_axis + 1, value.shape.end()})
                  : 1;
  for (int64_t i = 0, size = value.size(); i < size; ++i) {
    const double scale = value.scale(i / inner % value.scales.size());
    real.SetNumber(i, static_cast<double>(value.Integer(i) - value.zero_point) * scale);
  }
  return real;
}

class Graph {
 public:
  Graph(const ModelFile& file, int64_t most_elements)
      : file_(file), most_elements_(most_elements) {}

  void Bind(const std::vector<Array>& inputs) {
    for (size_t i = 0; i < file_.inputs().size(); ++i) {
      Value value = Declared(file_.inputs()[i]);
      if (value.rank() > 0 && value.shape[0] == -1) value.shape[0] = 1;
      RequireValidShape(value);
      RequireValidQuantization(value);
      if (i >= inputs.size() || inputs[i].type != value.type || inputs[i].size() != value.size()) {
        // Zeros stand in, in case the model is invalid anyway.
        mismatched_ = true;
        value.Resize(value.shape);
      } else {
        value.bytes = inputs[i].bytes;
      }
      Require(values_.emplace(file_.inputs()[i], std::move(value)).second, "an input comes twice");
    }
    mismatched_ = mismatched_ || inputs.size() != file_.inputs().size();
  }

  const Value& Run(int32_t index) {
    const StoredOperator stored = file_.Operator(index);
    const int32_t found = FindOperator(operators::All(), stored);
    RequireInScope(found >= 0, "unsupported operator");
    const Operator& op = *operators::All()[found];
    Require(
        op.options_type == 0 || stored.options_type == 0 || op.options_type == stored.options_type,
        "options of another operator");
    Require(stored.outputs.size() == 1, "wrong number of outputs");
    Value output = Declared(stored.outputs[0]);
    const Dims stored_shape = output.shape;
    Call call = {{}, stored.options, &stored_shape};
    output.is_constant = true;
    for (const int32_t tensor : stored.inputs) {
      call.inputs.push_back(tensor == kNoTensor ? nullptr : &Get(tensor));
      output.is_constant = output.is_constant && (tensor == kNoTensor || Get(tensor).is_constant);
    }
    FunctionOf(op)(call, output);
    const auto [entry, is_new] = values_.emplace(stored.outputs[0], std::move(output));
    Require(is_new && file_.Data(stored.outputs[0]).empty(), "the output already has a value");
    return entry->second;
  }

  const Value& Get(int32_t tensor) {
    if (const auto known = values_.find(tensor); known != values_.end()) return known->second;
    Value value = Declared(tensor);
    RequireValidShape(value);
    value.bytes.assign(file_.Data(tensor).begin(), file_.Data(tensor).end());
    Require(value.bytes.size() == static_cast<size_t>(value.size() * ElementBytes(value.type)),
            "a constant's data does not match its shape");
    value.is_constant = true;
    return values_[tensor] = std::move(value);
  }

  bool mismatched() const { return mismatched_; }
  std::map<int32_t, Value> TakeValues() { return std::move(values_); }

 private:
  Value Declared(int32_t tensor) const {
    RequireInScope(file_.CheckStorage(tensor, {}).ok(), "unsupported kind of tensor");
    const TensorInfo info = file_.Tensor(tensor);
    Value value = {
        {info.type, info.shape.rank > kMaxRank ? Dims(kMaxRank + 1) : ToDims(info.shape)}};
    value.most_elements = most_elements_;
    if (const auto& quantization = info.quantization) {
      value.scales.assign(quantization->channel_scales.begin(), quantization->channel_scales.end());
      if (value.scales.empty()) value.scales = {quantization->scale};
      value.zero_point = quantization->zero_point;
      value.channel_axis = quantization->channel_axis;
    }
    return value;
  }

  const ModelFile& file_;
  int64_t most_elements_;
  std::map<int32_t, Value> values_;
  bool mismatched_ = false;
};

}  // namespace

Function* FunctionOf(const Operator& op) {
#define ETALON_REFERENCE_ENTRY(Name) {&operators::k##Name, Name},
  static const std::map<const Operator*, Function*> functions = {
      ETALON_OPERATORS(ETALON_REFERENCE_ENTRY)};
  return functions.at(&op);
}

Value InRealNumbers(Function* function, const Call& call) {
  std::vector<Value> reals;
  reals.reserve(call.inputs.size());
  Call real_call = call;
  for (const Value*& input : real_call.inputs) {
    if (input != nullptr && input->is_quantized()) input = &reals.emplace_back(Dequantized(*input));
  }
  Value output = {{Type::kFloat64}};
  output.is_real = true;
  function(real_call, output);
  return output;
}

absl::StatusOr<GraphRun> RunGraph(const std::string& model, const std::vector<Array>& inputs,
                                  int64_t most_elements) {
  char text[512];
  Message message(text);
  ModelFile file;
  if (!file.Open(AsBytes(model), message)) return absl::InvalidArgumentError(text);
  Graph graph(file, most_elements);
  GraphRun run;
  int32_t running = -1;
  try {
    graph.Bind(inputs);
    for (running = 0; running < file.operator_count(); ++running) {
      const Value& output = graph.Run(running);
      run.is_exact = run.is_exact && output.error == 0;
      run.steps.push_back(file.Operator(running).outputs[0]);
    }
    running = -1;
    for (const int32_t tensor : file.outputs()) {
      RequireValidQuantization(graph.Get(tensor));
      run.outputs.push_back(graph.Get(tensor));
    }
  } catch (const Refusal& refusal) {
    running < 0 ? void(message << "the graph") : file.DescribeOperator(running, message);
    absl::Status status = absl::InvalidArgumentError(absl::StrCat(text, ": ", refusal.what()));
    if (dynamic_cast<const OutOfScope*>(&refusal) != nullptr) status.SetPayload(kScopeMark, {});
    return status;
  } catch (const OverBudget&) {
    return absl::ResourceExhaustedError("a tensor is over the budget");
  }
  if (graph.mismatched()) return absl::FailedPreconditionError("the inputs do not fit the model");
  run.tensors = graph.TakeValues();
  return run;
}

bool IsOutOfScope(const absl::Status& refusal) {
  return refusal.GetPayload(kScopeMark).has_value();
}

}  // namespace etalon::reference
