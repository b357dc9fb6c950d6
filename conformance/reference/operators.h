#ifndef CONFORMANCE_REFERENCE_OPERATORS_H_
#define CONFORMANCE_REFERENCE_OPERATORS_H_

#include "conformance/reference/value.h"
#include "runtime/operators/list.h"

namespace etalon::reference {

#define ETALON_DECLARE_REFERENCE(Name) Function Name;
ETALON_OPERATORS(ETALON_DECLARE_REFERENCE)
#undef ETALON_DECLARE_REFERENCE

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_OPERATORS_H_
