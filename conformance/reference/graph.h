// Runs whole models on the reference operators, giving every tensor its own memory.
#ifndef CONFORMANCE_REFERENCE_GRAPH_H_
#define CONFORMANCE_REFERENCE_GRAPH_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/reference/value.h"
#include "runtime/operator.h"

namespace etalon::reference {

Function* FunctionOf(const Operator& op);

// The same call on the real numbers behind its quantized inputs. The result is float64.
Value InRealNumbers(Function* function, const Call& call);

struct GraphRun {
  std::vector<Array> outputs;
  // Every tensor that was read or written, by its index.
  std::map<int32_t, Value> tensors;
  // The tensor that each operator gave, in order.
  Dims steps;
  // Whether every correct implementation gives these very values.
  bool is_exact = true;
};

// InvalidArgument is a refusal of the model. FailedPrecondition means that `inputs` do not fit it.
// ResourceExhausted means that a tensor has over `most_elements`.
absl::StatusOr<GraphRun> RunGraph(const std::string& model, const std::vector<Array>& inputs,
                                  int64_t most_elements = INT64_MAX);

// Whether a refusal is for a limit of Etalon's, and not for a fault in the model.
bool IsOutOfScope(const absl::Status& refusal);

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_GRAPH_H_
