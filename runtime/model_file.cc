#include "runtime/model_file.h"

#include "kernels/core/numbers.h"
#include "runtime/operator_names.h"
#include "runtime/tflite_generated.h"

namespace etalon {
namespace {

template <typename T>
Span<const T> ToSpan(const flatbuffers::Vector<T>* vector) {
  return vector == nullptr ? Span<const T>() : Span<const T>(vector->data(), vector->size());
}

std::string_view ToText(const flatbuffers::String* text) {
  return text == nullptr ? std::string_view() : std::string_view(text->c_str(), text->size());
}

// Some writers align vectors of int64 to 4 bytes only.
int64_t ZeroPointAt(const tflite::Quantization& quantization, size_t index) {
  const auto* const values = quantization.zero_points();
  if (values == nullptr || index >= values->size()) return 0;
  return LoadUnaligned<int64_t>(values->Data() + sizeof(int64_t) * index);
}

// What people bring in place of a model.
const char* Diagnose(Span<const uint8_t> bytes) {
  const std::string_view head(At<char>(bytes.data()), Min<size_t>(bytes.size(), 4096));
  const auto contains = [&](std::string_view part) { return head.find(part) != head.npos; };
  const auto starts = [&](std::string_view part) { return head.rfind(part, 0) == 0; };
  if (head.empty()) return "it is empty";
  if (contains("git-lfs")) return "it is a Git LFS pointer; run 'git lfs pull'";
  if (contains("0x54") && contains(",")) return "it is a C array; give the bytes that it spells";
  if (starts("PK") || starts("\x89HDF"))
    return "it is a Keras file or an archive; convert it first";
  if (starts("\x1f\x8b")) return "it is compressed with gzip";
  if (starts("\x08")) return "it looks like ONNX or another protocol buffer; convert it first";
  return "it lacks the identifier TFL3";
}

template <typename... Parts>
bool Refuse(Message& message, const Parts&... parts) {
  (message << ... << parts);
  return false;
}

}  // namespace

bool ModelFile::Open(Span<const uint8_t> bytes, Message& message) {
  constexpr size_t kHeaderBytes = 8;
  if (bytes.size() < kHeaderBytes || !tflite::ModelBufferHasIdentifier(bytes.data())) {
    return Refuse(message, "not a .tflite model: ", Diagnose(bytes));
  }
  if (bytes.size() >= INT32_MAX) return Refuse(message, "the model is over the limit of 2 GiB");
  if (reinterpret_cast<uintptr_t>(bytes.data()) % kRequiredAlignment != 0) {
    return Refuse(message, "the model's bytes need alignas(", kRequiredAlignment, ")");
  }
  flatbuffers::Verifier::Options limits;
  limits.max_tables = 4 * (kMaxTensors + kMaxOperators);
  flatbuffers::Verifier verifier(bytes.data(), bytes.size(), limits);
  if (!tflite::VerifyModelBuffer(verifier)) {
    return Refuse(message, "not a whole .tflite model: it is truncated or damaged, or has over ",
                  limits.max_tables, " records");
  }
  bytes_ = bytes;
  model_ = tflite::GetModel(bytes.data());
  constexpr uint32_t kVersion = 3;
  if (model_->version() != kVersion) {
    return Refuse(message, "the model has schema version ", model_->version(), ", not ", kVersion);
  }
  if (flatbuffers::VectorLength(model_->graphs()) == 0) {
    return Refuse(message, "the model has no graph");
  }
  graph_ = model_->graphs()->Get(0);
  if (tensor_count() > kMaxTensors || operator_count() > kMaxOperators) {
    return Refuse(message, "the model has ", tensor_count(), " tensors and ", operator_count(),
                  " operators; the limits are ", kMaxTensors, " and ", kMaxOperators);
  }
  return CheckIndices(message);
}

bool ModelFile::CheckIndices(Message& message) const {
  const size_t buffers = flatbuffers::VectorLength(model_->buffers());
  for (int32_t tensor = 0; tensor < tensor_count(); ++tensor) {
    const uint32_t index = graph_->tensors()->Get(tensor)->buffer();
    const tflite::Buffer* const buffer = index < buffers ? model_->buffers()->Get(index) : nullptr;
    if (buffer == nullptr
            ? index != 0
            : buffer->offset() > 1 && (buffer->offset() > bytes_.size() ||
                                       buffer->size() > bytes_.size() - buffer->offset())) {
      DescribeTensor(tensor, message);
      return Refuse(message, ": buffer ", index, " is not in the file, which may be truncated");
    }
  }
  size_t operands = 0;
  // `user` is an operator's index, or -1 for the graph.
  const auto check = [&](int32_t user, Span<const int32_t> tensors, int32_t least) {
    operands += tensors.size();
    if (operands > kMaxOperands) {
      return Refuse(message, "the model is over the limit of ", kMaxOperands, " operands");
    }
    for (const int32_t tensor : tensors) {
      if (tensor >= least && tensor < tensor_count()) continue;
      user < 0 ? void(message << "the graph") : DescribeOperator(user, message);
      return Refuse(message, ": tensor ", tensor, " does not exist");
    }
    return true;
  };
  for (int32_t index = 0; index < operator_count(); ++index) {
    const tflite::Operator& stored = *graph_->operators()->Get(index);
    if (stored.code_index() >= flatbuffers::VectorLength(model_->operator_codes())) {
      return Refuse(message, "operator ", index, ": code ", stored.code_index(), " does not exist");
    }
    if (!check(index, ToSpan(stored.inputs()), kNoTensor) ||
        !check(index, ToSpan(stored.outputs()), 0)) {
      return false;
    }
  }
  if (outputs().empty()) return Refuse(message, "the graph has no outputs");
  return check(-1, inputs(), 0) && check(-1, outputs(), 0);
}

int32_t ModelFile::tensor_count() const { return flatbuffers::VectorLength(graph_->tensors()); }
int32_t ModelFile::operator_count() const { return flatbuffers::VectorLength(graph_->operators()); }
Span<const int32_t> ModelFile::inputs() const { return ToSpan(graph_->inputs()); }
Span<const int32_t> ModelFile::outputs() const { return ToSpan(graph_->outputs()); }

StoredOperator ModelFile::Operator(int32_t index) const {
  const tflite::Operator& stored = *graph_->operators()->Get(index);
  const tflite::OperatorCode& codes = *model_->operator_codes()->Get(stored.code_index());
  const int32_t code = Max<int32_t>(codes.code(), codes.short_code());
  return {code,
          code == kCustomOperatorCode ? ToText(codes.custom_name()) : std::string_view(),
          ToSpan(stored.inputs()),
          ToSpan(stored.outputs()),
          stored.options_type(),
          Options(bytes_, stored.options_type() != 0 ? stored.options() : nullptr,
                  ToSpan(stored.custom_options()))};
}

Status ModelFile::CheckStorage(int32_t tensor, Operand operand) const {
  const tflite::Tensor& stored = *graph_->tensors()->Get(tensor);
  if (stored.is_variable()) return {operand, "variable tensors are not supported"};
  if (stored.sparsity() != nullptr) return {operand, "sparse tensors are not supported"};
  if (stored.external_buffer() != 0) return {operand, "weights in other files are not supported"};
  const tflite::Quantization* const quantization = stored.quantization();
  if (quantization == nullptr) return {};
  if (quantization->scheme() != 0) return {operand, "blockwise quantization is not supported"};
  const int64_t zero_point = ZeroPointAt(*quantization, 0);
  if (zero_point != static_cast<int32_t>(zero_point))
    return {operand, "zero point is out of range"};
  for (size_t i = 1; i < flatbuffers::VectorLength(quantization->zero_points()); ++i) {
    if (ZeroPointAt(*quantization, i) != zero_point) {
      return {operand, "a different zero point for each channel is not supported"};
    }
  }
  return {};
}

TensorInfo ModelFile::Tensor(int32_t tensor) const {
  const tflite::Tensor& stored = *graph_->tensors()->Get(tensor);
  TensorInfo info = {static_cast<Type>(stored.type()), ToSpan(stored.shape())};
  const tflite::Quantization* const quantization = stored.quantization();
  if (quantization == nullptr || !kQuantizedTypes.Has(info.type)) return info;
  const Span<const float> scales = ToSpan(quantization->scales());
  // Some writers mark plain integers with a scale of 0.
  if (scales.empty() || (ElementBytes(info.type) > 2 && BitCast<uint32_t>(scales[0]) == 0)) {
    return info;
  }
  info.quantization = {scales[0], static_cast<int32_t>(ZeroPointAt(*quantization, 0)),
                       scales.size() > 1 ? scales : Span<const float>(),
                       quantization->channel_axis()};
  return info;
}

std::string_view ModelFile::Name(int32_t tensor) const {
  return ToText(graph_->tensors()->Get(tensor)->name());
}

Span<const uint8_t> ModelFile::Data(int32_t tensor) const {
  const uint32_t index = graph_->tensors()->Get(tensor)->buffer();
  if (index >= flatbuffers::VectorLength(model_->buffers())) return {};
  const tflite::Buffer& buffer = *model_->buffers()->Get(index);
  if (buffer.offset() <= 1) return ToSpan(buffer.data());
  return {bytes_.data() + buffer.offset(), static_cast<size_t>(buffer.size())};
}

void ModelFile::DescribeTensor(int32_t tensor, Message& message) const {
  // Converters join the names of all fused layers, and the cause must still fit after them.
  constexpr size_t kLongestName = 64;
  std::string_view name = Name(tensor);
  message << "tensor " << tensor;
  if (name.empty()) return;
  const size_t excess = name.size() - Min(name.size(), kLongestName);
  name.remove_suffix(excess);
  message << " '" << name << (excess > 0 ? "...'" : "'");
}

void ModelFile::DescribeOperator(int32_t index, Message& message) const {
  message << "operator " << index << " (";
  Operator(index).WriteName(message);
  message << ")";
}

void ModelFile::DescribeRefusal(int32_t index, const Status& status, Message& message) const {
  DescribeOperator(index, message);
  if (const Operand operand = status.operand(); operand.kind != Operand::Kind::kNone) {
    const StoredOperator stored = Operator(index);
    const Span<const int32_t> tensors =
        operand.kind == Operand::Kind::kInput ? stored.inputs : stored.outputs;
    status.DescribeOperand(message << ", ");
    if (static_cast<size_t>(operand.index) < tensors.size() && tensors[operand.index] >= 0) {
      DescribeTensor(tensors[operand.index], message << " (");
      message << ")";
    }
  }
  status.DescribeCause(message << ": ");
}

void StoredOperator::WriteName(Message& message) const {
  const std::string_view name = code == kCustomOperatorCode ? custom_name : BuiltinName(code);
  name.empty() ? message << "code " << code : message << name;
}

}  // namespace etalon
