#include "conformance/tests/test_models.h"

#include "runtime/operator_names.h"
#include "runtime/operators/list.h"

namespace etalon {

std::vector<int64_t> IntegersOf(const Array& array) {
  std::vector<int64_t> values(array.size());
  for (int64_t i = 0; i < array.size(); ++i) values[i] = array.Integer(i);
  return values;
}

int32_t GraphBuilder::Add(const Array& array, bool has_data) {
  graph.tensors.push_back({{array}, has_data});
  return static_cast<int32_t>(graph.tensors.size()) - 1;
}

int32_t GraphBuilder::Input(Type type, const Dims& shape) {
  return graph.inputs.emplace_back(Add({type, shape}, false));
}

int32_t GraphBuilder::Constant(const Array& array) { return Add(array, true); }

int32_t GraphBuilder::Apply(const Operator& op, const Dims& inputs) {
  return Apply(op.code, op.code == kCustomOperatorCode ? op.name : "", inputs);
}

int32_t GraphBuilder::Apply(int32_t code, const std::string& custom_name, const Dims& inputs) {
  const reference::Value first = graph.tensors[inputs[0]].value;
  const int32_t output = Add({first.type, first.shape}, false);
  if (first.is_quantized()) Quantize(output, first.scale(), first.zero_point);
  graph.operators.push_back({code, custom_name, 1, inputs, {output}, {}});
  return output;
}

void GraphBuilder::Quantize(int32_t tensor, float scale, int64_t zero_point) {
  graph.tensors[tensor].value.scales = {scale};
  graph.tensors[tensor].value.zero_point = zero_point;
}

std::string GraphBuilder::Model(const Dims& outputs) {
  graph.outputs = outputs;
  return generators::WriteModel(graph);
}

Case AddThenTranspose(const std::string& name) {
  GraphBuilder builder;
  const int32_t sum = builder.Apply(operators::kAdd, {builder.Input(Type::kInt32, {2, 3}),
                                                      builder.Constant(Int32s({3}, {10, 20, 30}))});
  const int32_t transposed =
      builder.Apply(operators::kTranspose, {sum, builder.Constant(Int32s({2}, {1, 0}))});
  Case result;
  result.name = name;
  result.subject = "models";
  result.model = builder.Model({transposed});
  result.inputs = {Int32s({2, 3}, {1, 2, 3, 4, 5, 6})};
  result.expected = {Int32s({3, 2}, {11, 14, 22, 25, 33, 36})};
  return result;
}

Case InvalidAdd(const std::string& name) {
  GraphBuilder builder;
  const int32_t sum = builder.Apply(operators::kAdd, {builder.Input(Type::kInt32, {2}),
                                                      builder.Constant(Int32s({3}, {1, 2, 3}))});
  Case result;
  result.name = name;
  result.subject = "ADD";
  result.model = builder.Model({sum});
  result.inputs = {Int32s({2}, {1, 2})};
  result.refuse = true;
  return result;
}

}  // namespace etalon
