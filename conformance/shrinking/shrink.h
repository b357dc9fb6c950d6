// Looks for the smallest input that still fails in the same way. Inputs are edited as 32-bit words,
// which for a generated case are its choices.
#ifndef CONFORMANCE_SHRINKING_SHRINK_H_
#define CONFORMANCE_SHRINKING_SHRINK_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "conformance/cases/case.h"

namespace etalon {

struct Specimen {
  std::string input;
  std::optional<Case> made = {};  // Its size counts first, and then that of the input.
  std::string failure = {};
};

struct ShrinkRules {
  std::function<std::optional<Case>(const std::string& input)> make;
  std::function<std::string(const Specimen& specimen)> failure_of;
  std::chrono::milliseconds time = std::chrono::seconds(60);
};

// Ends when no single edit helps, or when the time is up.
Specimen Shrink(Specimen failing, const ShrinkRules& rules);

// Makes the cases of a generator's subject, or nothing if there is no such subject.
std::optional<Case> Regenerate(const std::string& subject, const std::string& choices);

}  // namespace etalon

#endif  // CONFORMANCE_SHRINKING_SHRINK_H_
