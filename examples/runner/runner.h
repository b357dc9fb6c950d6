#ifndef EXAMPLES_RUNNER_RUNNER_H_
#define EXAMPLES_RUNNER_RUNNER_H_

#include "etalon_runner.h"
#include "kernels/core/span.h"

namespace example {

// Runs a case on Etalon's runtime, with a faulty ADD. Your own runtime goes in its place.
EtalonStatus RunCase(EtalonCase* job, etalon::Span<uint8_t> arena);

}  // namespace example

#endif  // EXAMPLES_RUNNER_RUNNER_H_
