// Changes to a finished draft that know nothing of its operators. The result may be valid or not,
// and only the reference can tell.
#ifndef CONFORMANCE_GENERATORS_DISTORTION_H_
#define CONFORMANCE_GENERATORS_DISTORTION_H_

#include <string>

#include "conformance/generators/draft.h"

namespace etalon::generators {

// Changes one property of one operator or of one of its tensors, often to an extreme. Returns its
// name, such as "input1_scale".
std::string Distort(Draft& draft);

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_DISTORTION_H_
