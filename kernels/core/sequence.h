#ifndef KERNELS_CORE_SEQUENCE_H_
#define KERNELS_CORE_SEQUENCE_H_

#include <cstdint>
#include <type_traits>

#include "kernels/core/span.h"

namespace etalon {

// The operands of an operator that takes any number of them: an array, or a function of the index
// for callers that have no room for one. Like a Span, it only refers to what it is made from.
template <typename T>
class Sequence {
 public:
  template <typename Array,
            typename = std::enable_if_t<std::is_convertible_v<Array&, Span<const T>>>>
  Sequence(Array& values) : Sequence(Span<const T>(values)) {}
  Sequence(std::initializer_list<T> values) : Sequence(Span<const T>(values)) {}
  Sequence(Span<const T> values)
      : size_(static_cast<int32_t>(values.size())),
        context_(static_cast<const void*>(values.data())),
        get_([](const void* array, int32_t index) { return static_cast<const T*>(array)[index]; }) {
  }
  template <typename Get>
  Sequence(int32_t size, const Get& get)
      : size_(size), context_(&get), get_([](const void* function, int32_t index) -> T {
          return (*static_cast<const Get*>(function))(index);
        }) {}

  int32_t size() const { return size_; }
  T operator[](int32_t index) const { return get_(context_, index); }

 private:
  int32_t size_;
  const void* context_;
  T (*get_)(const void* context, int32_t index);
};

}  // namespace etalon

#endif  // KERNELS_CORE_SEQUENCE_H_
