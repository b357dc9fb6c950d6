// TFLM's tensors and parsed options, as Etalon's descriptors take them.

#ifndef ADAPTERS_TFLM_CONVERSION_H_
#define ADAPTERS_TFLM_CONVERSION_H_

#include <cstdint>
#include <initializer_list>

#include "runtime/operator.h"
#include "tensorflow/lite/c/common.h"

namespace etalon::tflm {

// The result refers to the tensor's data and scales, but not to the tensor.
Status Convert(const TfLiteTensor& tensor, Operand operand, NodeInput& converted);

// Descriptors read options by their numbers in the file, so this lays TFLM's out as a FlatBuffer
// table again, with a word for each field.
class OptionsTable {
 public:
  // `parsed` is the node's builtin_data, or null for the defaults.
  OptionsTable(int32_t options_type, const void* parsed);

  Options view() const;

 private:
  static constexpr int kMostFields = 8;

  void Set(std::initializer_list<int32_t> fields);

  uint16_t slots_[2 + kMostFields] = {sizeof(slots_), sizeof(distance_) + sizeof(fields_)};
  int32_t distance_ = sizeof(slots_);  // The table starts here.
  int32_t fields_[kMostFields] = {};
};

}  // namespace etalon::tflm

#endif  // ADAPTERS_TFLM_CONVERSION_H_
