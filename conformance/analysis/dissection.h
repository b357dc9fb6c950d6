// A case taken apart: its graph, with what the reference makes of every tensor.

#ifndef CONFORMANCE_ANALYSIS_DISSECTION_H_
#define CONFORMANCE_ANALYSIS_DISSECTION_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"
#include "conformance/generators/model_writer.h"
#include "runtime/operator.h"

namespace etalon::analysis {

using generators::GraphSpec;
using generators::OperatorSpec;
using reference::Value;

struct Dissection {
  const Value& operator[](int32_t tensor) const { return graph.tensors[tensor].value; }

  // The operator's result in float64, from the real numbers behind its quantized inputs. There
  // is none if, say, a list of sizes is quantized.
  std::optional<Value> RealResult(const OperatorSpec& op, bool with_activation = true) const;

  GraphSpec graph;
  bool has_stale_shape = false;
  bool has_appended_data = false;  // After the FlatBuffer, as in files over 2 GiB.
};

// It is an error if the reference cannot run the case.
absl::StatusOr<Dissection> Dissect(const Case& source);

const Operator& DescriptorOf(const OperatorSpec& op);

// Of the first operator's first input, or "other".
std::string TypeOf(const Case& source);

// Whether the reference refuses the case only for a limit that another runtime need not have.
bool IsBeyondLimits(const Case& source);

}  // namespace etalon::analysis

#endif  // CONFORMANCE_ANALYSIS_DISSECTION_H_
