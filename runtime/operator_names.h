#ifndef RUNTIME_OPERATOR_NAMES_H_
#define RUNTIME_OPERATOR_NAMES_H_

#include <cstdint>
#include <string_view>

namespace etalon {

constexpr int32_t kCustomOperatorCode = 32;

// The name of a TensorFlow Lite operator, supported or not. Empty for an unknown code.
std::string_view BuiltinName(int32_t code);

}  // namespace etalon

#endif  // RUNTIME_OPERATOR_NAMES_H_
