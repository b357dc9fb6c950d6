#include "conformance/analysis/layers.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "conformance/analysis/dissection.h"
#include "conformance/cases/errors.h"

namespace etalon::analysis {
namespace {

Case CaseOf(const Dissection& whole, OperatorSpec op) {
  Case layer;
  GraphSpec graph;
  std::map<int32_t, int32_t> places;
  for (int32_t& tensor : op.inputs) {
    if (tensor < 0) continue;
    const auto [place, is_new] = places.try_emplace(tensor, graph.tensors.size());
    if (is_new) graph.tensors.push_back({whole[tensor], whole[tensor].is_constant});
    if (is_new && !whole[tensor].is_constant) {
      graph.inputs.push_back(place->second);
      layer.inputs.push_back(whole[tensor]);
    }
    tensor = place->second;
  }
  const Value& output = whole[op.outputs[0]];
  graph.outputs = op.outputs = {static_cast<int32_t>(graph.tensors.size())};
  graph.tensors.push_back({output});
  graph.operators = {op};
  layer.subject = DescriptorOf(op).name;
  layer.model = generators::WriteModel(graph);
  layer.expected = {output};
  layer.tolerance = output.error;
  return layer;
}

}  // namespace

absl::StatusOr<std::vector<Case>> CutIntoLayers(const Case& whole) {
  ETALON_ASSIGN(const Dissection dissection, Dissect(whole));
  std::vector<Case> layers;
  for (const OperatorSpec& op : dissection.graph.operators) {
    Case& layer = layers.emplace_back(CaseOf(dissection, op));
    layer.layer = static_cast<int32_t>(layers.size()) - 1;
    layer.name = absl::StrFormat("%s_layer%03d_%s", whole.name, layer.layer,
                                 absl::AsciiStrToLower(layer.subject));
    layer.origin = whole.origin;
  }
  return layers;
}

}  // namespace etalon::analysis
