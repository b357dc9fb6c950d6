#include "kernels/conv.h"

#include "kernels/engines/strided_copy.h"

namespace etalon {
namespace {

const void* GroupAt(const void* data, int32_t group, int32_t bytes) {
  return data == nullptr ? nullptr : At(data, group * bytes);
}

struct PatchSource {
  const ConvPlan& plan;
  const uint8_t* input;  // At the group's first channel.
};

// The patches of `pixels` outputs that share their taps.
void WriteRun(const ConvPlan& plan, const uint8_t* image, const TapRun& rows, const TapRun& columns,
              int32_t pixels, uint8_t* patches) {
  const WindowPlan& window = plan.window;
  const MatMulPlan& matmul = plan.matmul;
  const int32_t tap_bytes = plan.group_bytes;
  const int32_t line_bytes = window.width.taps * tap_bytes;
  const int32_t patch_bytes = window.height.taps * line_bytes;
  if (rows.taps < window.height.taps || columns.taps < window.width.taps) {
    // Only int8 has a zero point, so one byte spells the padding of every type.
    const auto padding = static_cast<uint8_t>(matmul.left_zero_point);
    Fill(matmul.target, &padding, 1, pixels * patch_bytes, patches);
  }
  const uint8_t* const from =
      image + rows.first_input * window.row_bytes() + columns.first_input * window.pixel_bytes;
  uint8_t* const to = patches + rows.first_tap * line_bytes + columns.first_tap * tap_bytes;
  const int32_t pixel_step = window.width.output_step() * window.pixel_bytes;
  const int32_t row_step = window.height.tap_step() * window.row_bytes();
  const int32_t column_step = window.width.tap_step() * window.pixel_bytes;
  if (column_step == tap_bytes) {
    return CopyPlane(matmul.target,
                     {rows.taps, pixels, columns.taps * tap_bytes, row_step, pixel_step, line_bytes,
                      patch_bytes},
                     from, to);
  }
  for (int32_t row = 0; row < rows.taps; ++row) {
    CopyPlane(matmul.target,
              {columns.taps, pixels, tap_bytes, column_step, pixel_step, tap_bytes, patch_bytes},
              from + row * row_step, to + row * line_bytes);
  }
}

void WritePatches(const void* context, int32_t first, int32_t count, uint8_t* patches) {
  const auto& [plan, input] = *static_cast<const PatchSource*>(context);
  const WindowPlan& window = plan.window;
  int32_t x = first % window.width.outputs;
  for (int32_t row = first / window.width.outputs; count > 0; ++row, x = 0) {
    const uint8_t* const image =
        input + row / window.height.outputs * window.height.inputs * window.row_bytes();
    const TapRun rows = window.height.RunFrom(row % window.height.outputs);
    while (x < window.width.outputs && count > 0) {
      const TapRun columns = window.width.RunFrom(x);
      const int32_t pixels = Min(columns.outputs, count);
      WriteRun(plan, image, rows, columns, pixels, patches);
      patches += pixels * plan.matmul.depth * plan.matmul.left_bytes();
      x += pixels;
      count -= pixels;
    }
  }
}

}  // namespace

Status PlanConv(const TensorInfo& input, const Filter& filter, const WindowOptions& options,
                TensorInfo& output, ConvPlan& plan, Target target) {
  ETALON_TRY(CheckFilter(input, filter, 4, 0, false));
  ETALON_TRY(CheckRank(input, Operand::Input(0), 4, 4));
  const Shape& weights = filter.weights.shape;
  const int32_t channels = input.shape[3];
  if (channels == 0 || weights[3] == 0 || channels % weights[3] != 0) {
    return {Operand::Input(1), "has {} input channels, which do not divide the input's {}",
            weights[3], channels};
  }
  plan = {};
  plan.groups = channels / weights[3];
  if (weights[0] % plan.groups != 0) {
    return {Operand::Input(1), "has {} output channels, which do not divide into {} groups",
            weights[0], plan.groups};
  }
  ETALON_TRY(PlanWindow(input, {weights[1], weights[2]}, options, weights[0], output, plan.window));
  ETALON_TRY(CheckQuantized(output, Operand::Output()));
  plan.group_bytes = plan.window.pixel_bytes / plan.groups;

  MatMulProblem problem = FilterProblem(input, filter, output);
  problem.rows = output.shape.Product(0, 3);
  problem.columns = weights[0] / plan.groups;
  problem.depth = weights.Product(1, 4);
  problem.output_stride = weights[0];
  problem.multiplies_scales_in_double = true;
  const bool pixels_are_patches =
      problem.depth == channels && plan.groups == 1 && problem.rows == input.shape.Product(0, 3);
  problem.left_layout = pixels_are_patches ? LeftLayout::kRows : LeftLayout::kGathered;
  ETALON_TRY(PlanMatMul(problem, target, plan.matmul));
  return CheckWorkingMemory(int64_t{plan.groups} * plan.matmul.right_constants.bytes);
}

void PackConv(const ConvPlan& plan, const TensorInfo& input, const Filter& filter,
              const TensorInfo& output, void* constants) {
  const MatMulPlan& matmul = plan.matmul;
  for (int32_t group = 0; group < plan.groups && matmul.right_constants.bytes != 0; ++group) {
    PackRight(matmul, GroupAt(filter.weight_data, group, matmul.right_matrix_bytes()),
              GroupAt(filter.bias_data, group, matmul.columns * matmul.bias_bytes),
              ChannelScales(input, filter.weights, output).From(group * matmul.columns),
              At(constants, group * matmul.right_constants.bytes));
  }
}

void RunConv(const ConvPlan& plan, const void* input, const void* weights, const void* bias,
             void* output, const void* constants, void* scratch) {
  const MatMulPlan& matmul = plan.matmul;
  for (int32_t group = 0; group < plan.groups && matmul.rows != 0; ++group) {
    const PatchSource source = {plan, At(input, group * plan.group_bytes)};
    RunMatMul(matmul, {input,
                       At(weights, group * matmul.right_matrix_bytes()),
                       GroupAt(bias, group, matmul.columns * matmul.bias_bytes),
                       At(output, group * matmul.columns * matmul.output_bytes()),
                       nullptr,
                       At(constants, group * matmul.right_constants.bytes),
                       scratch,
                       {WritePatches, &source}});
  }
}

}  // namespace etalon
