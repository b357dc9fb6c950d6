#include "runtime/operators/list.h"

namespace etalon::operators {

OperatorList All() {
#define ETALON_OPERATOR_ADDRESS(Name) &k##Name,
  static constexpr const Operator* kAll[] = {ETALON_OPERATORS(ETALON_OPERATOR_ADDRESS)};
  return kAll;
}

}  // namespace etalon::operators
