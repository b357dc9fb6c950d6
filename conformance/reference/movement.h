// For references that only move elements.
#ifndef CONFORMANCE_REFERENCE_MOVEMENT_H_
#define CONFORMANCE_REFERENCE_MOVEMENT_H_

#include <functional>

#include "conformance/reference/value.h"

namespace etalon::reference {

// Stored values move as they are, even if the two sides' scales differ.
void RequireSameType(const Value& input, const Value& output);

// Fills an output of `shape` from input 0. `source` turns an output position into an input
// position, or returns false for padding, which is a real 0.
void Move(const Call& call, const std::vector<int64_t>& shape, Value& output,
          const std::function<bool(Dims& position)>& source);

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_MOVEMENT_H_
