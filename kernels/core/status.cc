#include "kernels/core/status.h"

namespace etalon {

void Status::Describe(Message& message, std::string_view tensor_name) const {
  if (ok()) return;
  if (operand_.kind != Operand::Kind::kNone) {
    message << (operand_.kind == Operand::Kind::kInput ? "input " : "output ") << operand_.index;
    if (!tensor_name.empty()) message << " '" << tensor_name << "'";
    message << ": ";
  }
  const Detail* detail = details_;
  for (const char* next = cause_; *next != '\0'; ++next) {
    if (*next != '{') {
      message << std::string_view(next, 1);
      continue;
    }
    detail->text_ != nullptr ? message << detail->text_ : message << detail->number_;
    ++detail;
    ++next;
  }
}

}  // namespace etalon
