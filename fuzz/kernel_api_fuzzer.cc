// Plan, Pack and Run with invalid parameters, and with no loader to check them first. Each
// operator's descriptor passes them on to its kernel as they are.
#include <algorithm>
#include <map>
#include <memory>

#include "absl/strings/str_cat.h"
#include "conformance/checking/judge.h"
#include "conformance/generators/distortion.h"
#include "conformance/generators/subjects.h"
#include "conformance/reference/graph.h"
#include "fuzz/fuzzers.h"
#include "runtime/operators/list.h"

namespace etalon::fuzz {
namespace {

using generators::Choices;
using generators::Draft;
using reference::Value;

// An exact heap block, which is never null.
class Buffer {
 public:
  explicit Buffer(const std::string& bytes) : data_(new char[bytes.size()]), size_(bytes.size()) {
    bytes.copy(data_.get(), size_);
  }
  explicit Buffer(int32_t size) : Buffer(std::string(size, '\xA5')) {}

  void* data() const { return data_.get(); }
  std::string bytes() const { return {data_.get(), size_}; }

 private:
  std::unique_ptr<char[]> data_;
  size_t size_;
};

TensorInfo InfoOf(const Value& value) {
  TensorInfo info = {value.type, Span<const int32_t>(value.shape)};
  if (value.is_quantized()) {
    info.quantization = {
        value.scale(), static_cast<int32_t>(value.zero_point),
        value.scales.size() > 1 ? Span<const float>(value.scales) : Span<const float>(),
        value.channel_axis};
  }
  return info;
}

bool HasData(const Value& value) {
  return value.bytes.size() == static_cast<size_t>(value.size() * ElementBytes(value.type));
}

// One call of a kernel, drawn valid and then distorted.
class KernelCall {
 public:
  explicit KernelCall(Choices& choices) : op_(DrawOperator(choices)), draft_(choices) {
    generators::FindSubject(op_.name)->generator.generate(draft_);
    draft_.SettleOutputs();
    for (int left = choices.Pick({1, 1, 2, 3, 0}); left > 0; --left) Distort(draft_);
    // The last one does not exist.
    target_ = static_cast<Target>(choices.Below(6));
    if (choices.OneIn(30)) rankless_ = choices.Below(draft_.graph.tensors.size());
  }

  Case AsCase() {
    Case made;
    made.name = made.subject = op_.name;
    draft_.WriteInto(made);
    made.choices = draft_.choices.made();
    generators::Adjudicate(made);
    return made;
  }

  std::string Check() {
    const generators::OperatorSpec& use = draft_.last_operator();
    std::vector<NodeInput> inputs;
    for (const int32_t tensor : use.inputs) {
      const bool is_optional =
          static_cast<int32_t>(inputs.size()) >= op_.least_inputs && op_.most_inputs != kAnyNumber;
      // The kernel API has no way to leave out the others.
      if (tensor < 0 && !is_optional) return "";
      inputs.push_back(tensor < 0 ? NodeInput() : Describe(tensor));
    }
    const generators::StandaloneOptions options(use.options);
    Node node = {inputs, options.view(), target_, Describe(use.outputs[0]).info};
    const Status status = op_.plan(node);
    if (status.ok()) return RunPlanned(node);
    char text[256];
    Message message(text);
    status.Describe(message);
    return *message.text() == '\0' ? "a refusal has no message" : "";
  }

  const char* name() const { return op_.name; }

 private:
  static const Operator& DrawOperator(Choices& choices) {
    std::vector<const Operator*> with_kernels;
    std::copy_if(operators::All().begin(), operators::All().end(), std::back_inserter(with_kernels),
                 [](const Operator* op) { return op->run != nullptr && !op->reads_only_shapes; });
    return *with_kernels[choices.Below(with_kernels.size())];
  }

  NodeInput Describe(int32_t tensor) {
    Value& value = draft_[tensor];
    value.is_constant = value.is_constant && HasData(value);
    void* const data = buffers_.try_emplace(tensor, value.bytes).first->second.data();
    NodeInput input = {InfoOf(value), true, value.is_constant, value.is_constant ? data : nullptr};
    if (tensor == rankless_) input.info.shape.rank = -1;
    return input;
  }

  std::string RunPlanned(const Node& node) {
    constexpr int64_t kMostElements = 8192;
    const generators::OperatorSpec& use = draft_.last_operator();
    Value expected = draft_[use.outputs[0]];
    const Dims stored_shape = expected.shape;
    expected.most_elements = kMostElements;
    expected.error = 0;
    reference::Call call = {{}, node.options, &stored_shape};
    std::vector<const void*> data;
    std::string refusal;
    try {
      for (const int32_t tensor : use.inputs) {
        call.inputs.push_back(tensor < 0 ? nullptr : &draft_[tensor]);
        data.push_back(tensor < 0 ? nullptr : buffers_.at(tensor).data());
        if (tensor < 0) continue;
        if (tensor == rankless_) return "accepted a negative rank";
        draft_[tensor].most_elements = kMostElements;
        reference::RequireValidShape(draft_[tensor]);
      }
      reference::FunctionOf(op_)(call, expected);
    } catch (const reference::Refusal& cause) {
      refusal = cause.what();
    } catch (const reference::OverBudget&) {
      return "";
    }
    std::string accepted = "accepted what the reference refuses: " + refusal;
    if (data.size() < use.inputs.size()) return accepted;
    // Axes and sizes that arrive at run time may contradict a stored shape of any size.
    if (node.output.shape.elements() > kMostElements) return "";

    const Buffer constants(node.constant_bytes);
    const Buffer scratch(node.scratch_bytes);
    const Buffer output(node.output.bytes());
    if (op_.pack != nullptr) op_.pack(node, constants.data());
    if (!op_.run({node.plan, data, output.data(), constants.data(), scratch.data()}).ok()) {
      return refusal.empty() ? "refused at run time what the reference accepts" : "";
    }
    if (!refusal.empty()) return accepted;
    if (expected.error != 0) return "";
    Case answer;
    answer.expected = {expected};
    return Judge(
               answer,
               {Outcome::kRan, "", {{node.output.type, ToDims(node.output.shape), output.bytes()}}})
        .reason;
  }

  const Operator& op_;
  Draft draft_;
  Target target_;
  int32_t rankless_ = -1;
  std::map<int32_t, Buffer> buffers_;
};

// Nothing if the generator fails, which is for the operator's own fuzzer to report.
template <typename Use>
auto WithCall(Choices& choices, Use use) -> decltype(use(std::declval<KernelCall&>())) {
  std::optional<KernelCall> call;
  try {
    call.emplace(choices);
  } catch (const std::exception&) {
    return {};
  }
  return use(*call);
}

}  // namespace

Fuzzer KernelApiFuzzer() {
  return {"kernel_api", 4000,
          [](uint64_t seed) {
            Choices choices(seed);
            return WithCall(choices, [&](KernelCall& /*call*/) { return choices.made(); });
          },
          [](const std::string& input) {
            Choices choices(input);
            return WithCall(choices, [](KernelCall& call) {
              const std::string failure = call.Check();
              return failure.empty() ? "" : absl::StrCat(call.name(), ": ", failure);
            });
          },
          [](const std::string& input) {
            Choices choices(input);
            return WithCall(choices, [](KernelCall& call) { return std::optional(call.AsCase()); });
          }};
}

}  // namespace etalon::fuzz
