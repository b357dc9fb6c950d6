// What the reference operators work on. They are the specification: short, scalar, and sharing no
// logic with plans or engines. An invalid use throws Refusal.
#ifndef CONFORMANCE_REFERENCE_VALUE_H_
#define CONFORMANCE_REFERENCE_VALUE_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <utility>
#include <vector>

#include "conformance/cases/array.h"
#include "runtime/options.h"

namespace etalon::reference {

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A limit of Etalon's, which another runtime need not have.
struct OutOfScope : Refusal {
  using Refusal::Refusal;
};

// A valid tensor that is larger than the caller has time for.
struct OverBudget : std::exception {};

inline void Require(bool condition, const char* otherwise) {
  if (!condition) throw Refusal(otherwise);
}

inline void RequireInScope(bool condition, const char* otherwise) {
  if (!condition) throw OutOfScope(otherwise);
}

struct Value : Array {
  int32_t rank() const { return static_cast<int32_t>(shape.size()); }
  bool is_quantized() const { return !scales.empty(); }
  float scale() const { return scales[0]; }
  float scale(int64_t channel) const { return scales[scales.size() == 1 ? 0 : channel]; }

  // Resize, refusing a shape beyond the limits.
  void Allocate(const std::vector<int64_t>& new_shape);
  void Allocate(const Dims& new_shape) {
    Allocate(std::vector<int64_t>(new_shape.begin(), new_shape.end()));
  }

  std::vector<double> Numbers() const;

  std::vector<float> scales = {};
  int64_t zero_point = 0;
  int32_t channel_axis = 0;
  bool is_constant = false;
  // The real numbers behind a quantized tensor, in float64. They pass for any type.
  bool is_real = false;
  // How far a correct float result may be from this one.
  double error = 0;
  // Its budget, in which an empty axis counts as 1.
  int64_t most_elements = INT64_MAX;
};

struct Call {
  const Value& operator[](size_t index) const {
    Require(Has(index), "an input is missing");
    return *inputs[index];
  }
  bool Has(size_t index) const { return index < inputs.size() && inputs[index] != nullptr; }
  void RequireInputs(size_t least, size_t most) const {
    Require(inputs.size() >= least && inputs.size() <= most, "wrong number of inputs");
  }

  std::vector<const Value*> inputs;
  Options options;
  // The output's shape in the file, which binds when sizes arrive at run time. May be null.
  const Dims* stored_shape = nullptr;
};

// `output` comes with its type and quantization.
using Function = void(const Call& call, Value& output);

void RequireValidShape(const Value& value);
void RequireValidQuantization(const Value& value);

// One of `types`, with sound quantization that has at most one scale.
void RequireType(const Value& value, std::initializer_list<Type> types);
// The type of `like`, quantized if that is.
void RequireAlike(const Value& value, const Value& like);
// 8- and 16-bit types are quantized, and int16 with a zero point of 0.
void RequireQuantizedIfNarrow(const Value& value);

// One input of one of `types`, and an output of the same kind, both quantized if narrow.
void RequireUnary(const Call& call, const Value& output, std::initializer_list<Type> types);

// A list of int32 or int64.
std::vector<int64_t> IndexList(const Value& value);
// The same, for a list that must be known at load.
std::vector<int64_t> ConstantList(const Value& value);
// An axis of a tensor of `rank`, made positive.
int32_t Axis(int64_t axis, int32_t rank);

// Calls visit(flat index, position) for each element of `shape`, in order.
void ForEachPosition(const Dims& shape, const std::function<void(int64_t, const Dims&)>& visit);
// The flat index of `position`, whose last axes line up with those of `shape`. An axis of size 1
// repeats.
int64_t FlatIndex(const Dims& shape, const Dims& position);
Dims BroadcastShape(const Dims& a, const Dims& b);

}  // namespace etalon::reference

#endif  // CONFORMANCE_REFERENCE_VALUE_H_
