#ifndef KERNELS_CORE_SPAN_H_
#define KERNELS_CORE_SPAN_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace etalon {

// A view of consecutive values.
template <typename T>
class Span {
 public:
  constexpr Span() = default;
  constexpr Span(T* data, size_t size) : data_(data), size_(size) {}
  template <size_t kSize>
  constexpr Span(T (&array)[kSize]) : Span(array, kSize) {}
  // For arguments: the view lasts until the end of the call.
  constexpr Span(std::initializer_list<std::remove_const_t<T>> values)
      : Span(values.begin(), values.size()) {}
  template <typename Container, typename = std::enable_if_t<std::is_convertible_v<
                                    decltype(std::declval<Container&>().data()), T*>>>
  constexpr Span(Container& container) : Span(container.data(), container.size()) {}

  constexpr T* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }
  constexpr T& operator[](size_t index) const { return data_[index]; }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace etalon

#endif  // KERNELS_CORE_SPAN_H_
