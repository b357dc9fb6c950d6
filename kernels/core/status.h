#ifndef KERNELS_CORE_STATUS_H_
#define KERNELS_CORE_STATUS_H_

#include <cstdint>
#include <type_traits>

#include "kernels/core/message.h"

namespace etalon {

// Which tensor of an operator a refusal is about.
struct Operand {
  enum class Kind : uint8_t { kNone, kInput, kOutput };

  static constexpr Operand Input(int32_t index) { return {Kind::kInput, index}; }
  static constexpr Operand Output(int32_t index = 0) { return {Kind::kOutput, index}; }

  Kind kind = Kind::kNone;
  int32_t index = 0;
};

// Success, or the reason for a refusal. The text is only formatted when asked for.
class [[nodiscard]] Status {
 public:
  // A number, or text with static lifetime.
  class Detail {
   public:
    constexpr Detail() : text_(nullptr), number_(0) {}
    constexpr Detail(const char* text) : text_(text), number_(0) {}
    template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
    constexpr Detail(T number) : text_(nullptr), number_(static_cast<int32_t>(number)) {}

   private:
    friend class Status;
    const char* text_;
    int32_t number_;
  };

  constexpr Status() = default;
  // Each "{}" in `cause` stands for the next detail.
  constexpr Status(Operand operand, const char* cause, Detail first = {}, Detail second = {},
                   Detail third = {})
      : cause_(cause), operand_(operand), details_{first, second, third} {}

  constexpr bool ok() const { return cause_ == nullptr; }
  constexpr Operand operand() const { return operand_; }

  // Writes, say, "input 1: axis 0 has size 5, which does not broadcast with 6".
  void Describe(Message& message) const;
  // The two halves of that, without the colon.
  void DescribeOperand(Message& message) const;
  void DescribeCause(Message& message) const;

 private:
  const char* cause_ = nullptr;
  Operand operand_;
  Detail details_[3];
};

#define ETALON_TRY(expression)                              \
  do {                                                      \
    if (auto try_status = (expression); !try_status.ok()) { \
      return try_status;                                    \
    }                                                       \
  } while (false)

}  // namespace etalon

#endif  // KERNELS_CORE_STATUS_H_
