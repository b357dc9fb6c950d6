#ifndef CONFORMANCE_ANALYSIS_LAYERS_H_
#define CONFORMANCE_ANALYSIS_LAYERS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon::analysis {

// A case for each operator of `whole`, whose inputs are what the reference gives it there. So each
// can be judged alone, whatever another runtime makes of the layers before it.
absl::StatusOr<std::vector<Case>> CutIntoLayers(const Case& whole);

}  // namespace etalon::analysis

#endif  // CONFORMANCE_ANALYSIS_LAYERS_H_
