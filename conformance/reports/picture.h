#ifndef CONFORMANCE_REPORTS_PICTURE_H_
#define CONFORMANCE_REPORTS_PICTURE_H_

#include <string>

#include "conformance/checking/verdict.h"

namespace etalon {

// An HTML figure of where an output differs. Its columns are the innermost axis.
std::string Picture(const Verdict::Difference& difference);

}  // namespace etalon

#endif  // CONFORMANCE_REPORTS_PICTURE_H_
