#ifndef RUNTIME_TESTS_LOADED_MODEL_H_
#define RUNTIME_TESTS_LOADED_MODEL_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/interpreter.h"
#include "runtime/operators/list.h"

namespace etalon {

// An attempt to load. The model and the arena are exact heap blocks, so that ASan guards both.
class LoadedModel {
 public:
  explicit LoadedModel(const std::string& model, size_t arena_bytes = 1 << 16,
                       Target target = NativeTarget(), OperatorList list = operators::All())
      : interpreter(list, target), model_(model.begin(), model.end()), arena_(arena_bytes) {
    char text[1024];
    result = interpreter.Load(model_, arena_, Message(text));
    message = text;
  }
  LoadedModel(const LoadedModel&) = delete;
  LoadedModel& operator=(const LoadedModel&) = delete;

  // For int32 models. Gives output 0, or nothing and a message.
  std::vector<int32_t> Run(const std::vector<std::vector<int32_t>>& inputs) {
    for (int32_t i = 0; i < interpreter.input_count(); ++i) {
      std::copy(inputs[i].begin(), inputs[i].end(),
                static_cast<int32_t*>(interpreter.input(i).data));
    }
    char text[1024];
    if (interpreter.Invoke(Message(text))) return Output(0);
    message = text;
    return {};
  }

  std::vector<int32_t> Output(int32_t index) const {
    const TensorView<const void> output = interpreter.output(index);
    const auto* const values = static_cast<const int32_t*>(output.data);
    return {values, values + output.info.shape.elements()};
  }

  Interpreter interpreter;
  LoadResult result;
  std::string message;

 private:
  std::vector<uint8_t> model_;
  std::vector<uint8_t> arena_;
};

}  // namespace etalon

#endif  // RUNTIME_TESTS_LOADED_MODEL_H_
