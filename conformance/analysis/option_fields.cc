#include "conformance/analysis/option_fields.h"

namespace etalon::analysis {

const std::map<int32_t, std::vector<OptionField>>& OptionTables() {
  static const auto tables = [] {
    const auto byte = [](const char* name) { return OptionField{name, uint8_t{0}}; };
    const auto number = [](const char* name) { return OptionField{name, 0}; };
    const OptionField padding = {"padding", uint8_t{0}, {"SAME", "VALID"}};
    const OptionField activation = {
        "activation", uint8_t{0}, {"NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"}};
    const OptionField stride_w = number("stride_w");
    const OptionField stride_h = number("stride_h");
    const OptionField dilation_w = {"dilation_w", 1};
    const OptionField dilation_h = {"dilation_h", 1};
    const OptionField bias_type = byte("quantized_bias_type");
    const OptionField asymmetric = byte("asymmetric_quantize_inputs");
    const std::vector<OptionField> sum = {activation, {"pot_scale_int16", uint8_t{1}}};
    return std::map<int32_t, std::vector<OptionField>>{
        {1, {padding, stride_w, stride_h, activation, dilation_w, dilation_h, bias_type}},
        {2,
         {padding, stride_w, stride_h, number("depth_multiplier"), activation, dilation_w,
          dilation_h}},
        {5,
         {padding, stride_w, stride_h, number("filter_width"), number("filter_height"),
          activation}},
        {8, {activation, byte("weights_format"), byte("keep_num_dims"), asymmetric, bias_type}},
        {9, {{"beta", 0.0F}}},
        {10, {number("axis"), activation}},
        {11, sum},
        {17, {{"new_shape", Dims()}}},
        {21, {activation}},
        {27, {byte("keep_dims")}},
        {28, sum},
        {30, {{"squeeze_dims", Dims()}}},
        {32,
         {number("begin_mask"), number("end_mask"), number("ellipsis_mask"),
          number("new_axis_mask"), number("shrink_axis_mask"), byte("offset")}},
        {55, {byte("out_type")}},
        {59, {number("values_count"), number("axis")}},
        {101, {byte("adj_x"), byte("adj_y"), asymmetric}}};
  }();
  return tables;
}

const std::vector<OptionField>& FieldsOf(int32_t options_type) {
  static const std::vector<OptionField> none;
  const auto found = OptionTables().find(options_type);
  return found == OptionTables().end() ? none : found->second;
}

}  // namespace etalon::analysis
