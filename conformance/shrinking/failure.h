// A failure is the text that describes it, and is empty if there was none.
#ifndef CONFORMANCE_SHRINKING_FAILURE_H_
#define CONFORMANCE_SHRINKING_FAILURE_H_

#include <chrono>
#include <functional>
#include <string>

namespace etalon {

// What failures of one cause share: a sanitizer's kind of error and the place in our source, or
// else the first clause without its numbers.
std::string Signature(const std::string& failure);

// Runs `check` in a copy of this process, so that a crash or a hang is a failure like any other.
std::string Isolated(const std::function<std::string()>& check, std::chrono::milliseconds timeout);

}  // namespace etalon

#endif  // CONFORMANCE_SHRINKING_FAILURE_H_
