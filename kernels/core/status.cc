#include "kernels/core/status.h"

namespace etalon {

void Status::Describe(Message& message) const {
  DescribeOperand(message);
  if (operand_.kind != Operand::Kind::kNone) message << ": ";
  DescribeCause(message);
}

void Status::DescribeOperand(Message& message) const {
  if (operand_.kind == Operand::Kind::kNone) return;
  message << (operand_.kind == Operand::Kind::kInput ? "input " : "output ") << operand_.index;
}

void Status::DescribeCause(Message& message) const {
  if (ok()) return;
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
