#ifndef EXAMPLES_RUNNER_FAULTY_ADD_H_
#define EXAMPLES_RUNNER_FAULTY_ADD_H_

#include "runtime/operator.h"

namespace example {

// ADD, with a kernel of its own for int8 inputs of one shape. That kernel is wrong on purpose.
etalon::Operator FaultyAdd();

}  // namespace example

#endif  // EXAMPLES_RUNNER_FAULTY_ADD_H_
