// A verified view of the main graph of a .tflite file.
#ifndef RUNTIME_MODEL_FILE_H_
#define RUNTIME_MODEL_FILE_H_

#include <cstdint>
#include <string_view>

#include "kernels/core/message.h"
#include "kernels/core/span.h"
#include "kernels/core/status.h"
#include "kernels/core/tensor.h"
#include "runtime/options.h"

namespace etalon {

namespace tflite {
struct Graph;
struct Model;
}  // namespace tflite

constexpr int32_t kMaxTensors = 200000;
constexpr int32_t kMaxOperators = 100000;
// The inputs and outputs of the graph and of all its operators together.
constexpr int32_t kMaxOperands = 1000000;
// Of a model's first byte, and of an arena's.
constexpr int32_t kRequiredAlignment = 8;

// An optional input that is left out.
constexpr int32_t kNoTensor = -1;

struct StoredOperator {
  void WriteName(Message& message) const;

  int32_t code = 0;
  std::string_view custom_name;
  Span<const int32_t> inputs;
  Span<const int32_t> outputs;
  int32_t options_type = 0;
  Options options;
};

class ModelFile {
 public:
  // Checks the file's structure, its limits, and that every index in it is in range. The bytes
  // must outlive this view.
  bool Open(Span<const uint8_t> bytes, Message& message);

  Span<const uint8_t> bytes() const { return bytes_; }
  int32_t tensor_count() const;
  int32_t operator_count() const;
  Span<const int32_t> inputs() const;
  Span<const int32_t> outputs() const;

  StoredOperator Operator(int32_t index) const;

  // Whether the tensor is of a kind that Tensor can describe.
  Status CheckStorage(int32_t tensor, Operand operand) const;
  // As stored: the shape may be stale or invalid.
  TensorInfo Tensor(int32_t tensor) const;
  std::string_view Name(int32_t tensor) const;
  // Empty unless it is a constant. It may not be aligned.
  Span<const uint8_t> Data(int32_t tensor) const;

  // Write "tensor 3 'name'" and "operator 2 (ADD)".
  void DescribeTensor(int32_t tensor, Message& message) const;
  void DescribeOperator(int32_t index, Message& message) const;
  // Writes the operator, the tensor and the cause.
  void DescribeRefusal(int32_t index, const Status& status, Message& message) const;

 private:
  bool CheckIndices(Message& message) const;

  Span<const uint8_t> bytes_;
  const tflite::Model* model_ = nullptr;
  const tflite::Graph* graph_ = nullptr;
};

}  // namespace etalon

#endif  // RUNTIME_MODEL_FILE_H_
