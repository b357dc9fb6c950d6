// Small models written by hand, valid or not.
#ifndef CONFORMANCE_TESTS_TEST_MODELS_H_
#define CONFORMANCE_TESTS_TEST_MODELS_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "conformance/cases/case.h"
#include "conformance/generators/model_writer.h"
#include "runtime/operator.h"
#include "runtime/operators/list.h"

namespace etalon {

template <typename T>
Array ArrayOf(Type type, Dims shape, const std::vector<T>& values) {
  const auto* const bytes = reinterpret_cast<const char*>(values.data());
  return {type, std::move(shape), {bytes, bytes + values.size() * sizeof(T)}};
}

inline Array Int32s(Dims shape, const std::vector<int32_t>& values) {
  return ArrayOf(Type::kInt32, std::move(shape), values);
}

inline Array Floats(Dims shape, const std::vector<float>& values) {
  return ArrayOf(Type::kFloat32, std::move(shape), values);
}

std::vector<int64_t> IntegersOf(const Array& array);

// Unlike generators::Draft, it runs and checks nothing. Tensor i is named "t<i>".
class GraphBuilder {
 public:
  // These return the new tensor's index. A result has the type and quantization of input 0.
  int32_t Input(Type type, const Dims& shape);
  int32_t Constant(const Array& array);
  int32_t Apply(const Operator& op, const Dims& inputs);
  int32_t Apply(int32_t code, const std::string& custom_name, const Dims& inputs);

  void Quantize(int32_t tensor, float scale, int64_t zero_point);
  std::string Model(const Dims& outputs);

  generators::GraphSpec graph;

 private:
  int32_t Add(const Array& array, bool has_data);
};

// A case that passes: int32 [2,3] plus {10, 20, 30}, and then transposed.
Case AddThenTranspose(const std::string& name);
// A case whose shapes do not broadcast.
Case InvalidAdd(const std::string& name);

}  // namespace etalon

#endif  // CONFORMANCE_TESTS_TEST_MODELS_H_
