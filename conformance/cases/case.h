#ifndef CONFORMANCE_CASES_CASE_H_
#define CONFORMANCE_CASES_CASE_H_

#include <string>
#include <vector>

#include "conformance/cases/array.h"

namespace etalon {

// A conformance vector: a .tflite model, its inputs, and what must come of them.
struct Case {
  // Whether anything is expected of it.
  bool is_judged() const { return refuse || !expected.empty(); }
  // Of its model and arrays together.
  size_t bytes() const {
    size_t total = model.size();
    for (const auto* arrays : {&inputs, &expected}) {
      for (const Array& array : *arrays) total += array.bytes.size();
    }
    return total;
  }

  std::string name;
  std::string subject;  // Its row in reports: an operator, or a kind of model.
  std::string model;
  std::vector<Array> inputs;
  std::vector<Array> expected;
  double tolerance = 0;  // The largest absolute difference allowed per element.
  bool refuse = false;   // Then nothing is expected but a refusal.
  std::string choices;   // If generated: the script from which its subject's generator makes it.
  std::string origin;    // The folder or suite file that it was read from, if any.
  int32_t layer = -1;    // Its operator's index, if it was cut from a model.
};

}  // namespace etalon

#endif  // CONFORMANCE_CASES_CASE_H_
