// Operators with weights and a bias.
#include <cmath>

#include "conformance/reference/arithmetic.h"
#include "conformance/reference/operators.h"
#include "conformance/reference/window.h"

namespace etalon::reference {
namespace {

class WeightedSum {
 public:
  // `rounds_twice` is for int16 inputs.
  WeightedSum(const Call& call, int32_t rank, int32_t channel_axis, int32_t activation,
              bool rounds_twice, Value& output)
      : call_(call),
        output_(output),
        write_(Checked(call, rank, channel_axis, output), activation),
        rounds_twice_(rounds_twice || output.type == Type::kInt8),
        input_(call[0].Numbers()),
        weights_(call[1].Numbers()) {}

  void Add(int64_t input, int64_t weight) {
    const double product =
        (input_[input] - call_[0].zero_point) * (weights_[weight] - call_[1].zero_point);
    sum_ += product;
    magnitude_ += std::abs(product);
    ++terms_;
  }

  // `sum_scale` is the scale of the products.
  void Finish(int64_t at, int64_t channel, const std::function<double()>& sum_scale) {
    if (IsFloat(output_.type)) {
      const double bias = call_.Has(2) ? call_[2].Number(channel) : 0;
      AllowRoundings(output_, terms_ + 2, magnitude_ + std::abs(bias));
      write_.Number(at, static_cast<double>(sum_) + bias);
    } else {
      constexpr Wide kLargestBias = Wide{1} << 62;
      const Wide bias = call_.Has(2) ? call_[2].Integer(channel) : 0;
      const Wide total = static_cast<int64_t>(sum_) + std::clamp(bias, -kLargestBias, kLargestBias);
      const Scale scale = Scale::ForWideSums(sum_scale() / output_.scale());
      write_.Quantized(at, rounds_twice_ ? scale.RoundingTwice(total) : scale.RoundingOnce(total));
    }
    sum_ = magnitude_ = terms_ = 0;
  }

  void Finish(int64_t at, int64_t channel) {
    Finish(at, channel,
           [&] { return static_cast<double>(call_[0].scale()) * call_[1].scale(channel); });
  }

 private:
  static Value& Checked(const Call& call, int32_t rank, int32_t channel_axis, Value& output) {
    call.RequireInputs(2, 3);
    RequireUnary(call, output, {Type::kFloat32, Type::kInt8, Type::kInt16});
    const Value& weights = call[1];
    Require(weights.rank() == rank, "the weights have the wrong rank");
    Require(!call.Has(2) || call[2].size() == weights.shape[channel_axis],
            "the bias does not match the channels");
    if (output.is_real) return output;
    const bool is_float = output.type == Type::kFloat32;
    RequireInScope(weights.type == (is_float ? Type::kFloat32 : Type::kInt8),
                   "the weights have the wrong type");
    RequireQuantizedIfNarrow(weights);
    RequireValidQuantization(weights);
    Require(weights.scales.size() <= 1 || weights.channel_axis == channel_axis,
            "scales along the wrong axis");
    Require(weights.zero_point == 0 ||
                (rank == 2 && weights.scales.size() == 1 && output.type == Type::kInt8),
            "asymmetric weights");
    RequireInScope(!call.Has(2) || call[2].type == (is_float ? Type::kFloat32 : Type::kInt32) ||
                       (output.type == Type::kInt16 && call[2].type == Type::kInt64),
                   "the bias has the wrong type");
    return output;
  }

  const Call& call_;
  Value& output_;
  Writer write_;
  bool rounds_twice_;
  std::vector<double> input_;
  std::vector<double> weights_;
  long double sum_ = 0;  // Exact for integers.
  double magnitude_ = 0;
  int64_t terms_ = 0;
};

bool Has32BitBias(const Call& call, int type_field) {
  return (call.Has(2) ? call[2].type : static_cast<Type>(call.options.Byte(type_field))) ==
         Type::kInt32;
}

}  // namespace

void Conv2D(const Call& call, Value& output) {
  WeightedSum sum(call, 4, 0, call.options.Byte(3), Has32BitBias(call, 6), output);
  const Dims& weights = call[1].shape;
  const Window window(call, weights[1], weights[2], call.options.Int(5, 1), call.options.Int(4, 1));
  const int64_t channels = call[0].shape[3];
  const int64_t depth = weights[3];
  Require(
      channels > 0 && depth > 0 && channels % depth == 0 && weights[0] % (channels / depth) == 0,
      "the channels do not form groups");
  output.Allocate(window.OutputShape(weights[0]));
  ForEachPosition(output.shape, [&](int64_t at, const Dims& position) {
    const int64_t channel = position[3];
    const int64_t group = channel / (weights[0] / (channels / depth));
    window.ForEachTap(position, [&](int64_t tap, int64_t pixel) {
      for (int64_t k = 0; k < depth; ++k)
        sum.Add(pixel * channels + group * depth + k,
                (channel * weights[1] * weights[2] + tap) * depth + k);
    });
    sum.Finish(at, channel);
  });
}

void DepthwiseConv2D(const Call& call, Value& output) {
  WeightedSum sum(call, 4, 3, call.options.Byte(4), false, output);
  const Dims& weights = call[1].shape;
  const Window window(call, weights[1], weights[2], call.options.Int(6, 1), call.options.Int(5, 1));
  const int64_t channels = call[0].shape[3];
  Require(weights[0] == 1 && channels > 0 && weights[3] % channels == 0,
          "the weights do not match the channels");
  output.Allocate(window.OutputShape(weights[3]));
  ForEachPosition(output.shape, [&](int64_t at, const Dims& position) {
    const int64_t channel = position[3];
    window.ForEachTap(position, [&](int64_t tap, int64_t pixel) {
      sum.Add(pixel * channels + channel / (weights[3] / channels), tap * weights[3] + channel);
    });
    sum.Finish(at, channel);
  });
}

void FullyConnected(const Call& call, Value& output) {
  WeightedSum sum(call, 2, 0, call.options.Byte(0), Has32BitBias(call, 4), output);
  RequireInScope(call.options.Byte(1) == 0, "shuffled weights");
  const Value& input = call[0];
  const Value& weights = call[1];
  const int32_t channels = weights.shape[0];
  const int64_t depth = weights.shape[1];
  Require(input.rank() >= 1, "the input is a scalar");
  Dims shape(input.shape.begin(), input.shape.end() - 1);
  if (input.shape.back() != depth) {
    Require(!call.options.Flag(2) && depth > 0 && input.size() % depth == 0, "depths differ");
    shape = {static_cast<int32_t>(input.size() / depth)};
  }
  if (!call.options.Flag(2)) shape = {static_cast<int32_t>(ElementCount(shape))};
  shape.push_back(channels);
  output.Allocate(shape);
  for (int64_t at = 0, size = output.size(); at < size; ++at) {
    const int64_t channel = at % channels;
    for (int64_t k = 0; k < depth; ++k) sum.Add(at / channels * depth + k, channel * depth + k);
    if (weights.scales.size() == 1) {
      sum.Finish(at, channel, [&] { return Product32(input.scale(), weights.scale()); });
    } else {
      sum.Finish(at, channel);
    }
  }
}

}  // namespace etalon::reference
