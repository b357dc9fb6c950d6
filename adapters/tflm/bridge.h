// Etalon's operators as kernels of TensorFlow Lite Micro:
//
//   resolver.AddConv2D(etalon::tflm::Registration<etalon::operators::kConv2D>());

#ifndef ADAPTERS_TFLM_BRIDGE_H_
#define ADAPTERS_TFLM_BRIDGE_H_

#include "runtime/operators/list.h"
#include "tensorflow/lite/micro/micro_common.h"

namespace etalon::tflm {

// What Registration is made of.
void* Init(const Operator& op, TfLiteContext* context);
TfLiteStatus Prepare(TfLiteContext* context, TfLiteNode* node);
TfLiteStatus Invoke(TfLiteContext* context, TfLiteNode* node);

// For any builtin operator but those that only handle shapes, which TFLM's own kernels do as well.
template <const Operator& kOperator>
TFLMRegistration Registration() {
  TFLMRegistration registration = {};
  registration.init = [](TfLiteContext* context, const char* /*options*/, size_t /*bytes*/) {
    return Init(kOperator, context);
  };
  registration.prepare = Prepare;
  registration.invoke = Invoke;
  return registration;
}

}  // namespace etalon::tflm

#endif  // ADAPTERS_TFLM_BRIDGE_H_
