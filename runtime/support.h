// Which operators of a model can run.
#ifndef RUNTIME_SUPPORT_H_
#define RUNTIME_SUPPORT_H_

#include <cstdint>

#include "kernels/core/message.h"
#include "runtime/model_file.h"
#include "runtime/operator.h"

namespace etalon {

// The index in `operators` of the one that `stored` asks for, or -1.
int32_t FindOperator(OperatorList operators, const StoredOperator& stored);

// Writes one message that lists each unsupported operator and type, with the remedy if one is
// known.
bool CheckSupport(const ModelFile& file, OperatorList operators, Message& message);

}  // namespace etalon

#endif  // RUNTIME_SUPPORT_H_
