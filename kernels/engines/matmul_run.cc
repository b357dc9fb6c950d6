#include "kernels/engines/matmul.h"
#include "kernels/engines/matmul_operands.h"
#include "kernels/loops/select.h"

namespace etalon {
namespace {

ColumnMultipliers MultipliersFrom(const MatMulPlan& plan, const void* constants, int32_t column) {
  if (plan.right_constants.mantissas == kAbsent) return {};
  return ColumnMultipliers{At<int32_t>(constants, plan.right_constants.mantissas),
                           At<int8_t>(constants, plan.right_constants.shifts)}
      .From(column);
}

void MultiplyDirectly(const MatMulPlan& plan, const MatMulBuffers& buffers) {
  const bool gathers = plan.left_layout == LeftLayout::kGathered;
  const void* const left = gathers ? At(buffers.scratch, plan.scratch.gathered) : buffers.left;
  Requantization how = plan.requantization;
  how.sum_bytes = sizeof(int64_t);
  const ColumnMultipliers multipliers = MultipliersFrom(plan, buffers.right_constants, 0);
  const Bounds<float> bounds = BoundsOf<float>(plan.activation);
  for (int32_t row = 0; row < plan.rows; ++row) {
    if (gathers) {
      buffers.gather.write(buffers.gather.context, row, 1,
                           At(buffers.scratch, plan.scratch.gathered));
    }
    const int32_t left_row = gathers ? 0 : row;
    for (int32_t column = 0; column < plan.columns; ++column) {
      void* const output =
          At(buffers.output, (row * plan.output_stride + column) * plan.output_bytes());
      if (plan.is_float != 0) {
        float sum = plan.bias_bytes != 0 ? At<float>(buffers.bias)[column] : 0;
        for (int32_t k = 0; k < plan.depth; ++k) {
          sum += At<float>(left)[plan.LeftIndex(left_row, k)] *
                 At<float>(buffers.right)[plan.RightIndex(column, k)];
        }
        *At<float>(output) = Clamp(sum, bounds.min, bounds.max);
        continue;
      }
      int64_t sum = IntegerAt(buffers.bias, plan.bias_bytes, column);
      for (int32_t k = 0; k < plan.depth; ++k) {
        sum += (IntegerAt(left, plan.left_bytes(), plan.LeftIndex(left_row, k)) -
                plan.left_zero_point) *
               (IntegerAt(buffers.right, plan.right_bytes, plan.RightIndex(column, k)) -
                plan.right_zero_point);
      }
      if (multipliers.mantissas != nullptr) how.multiplier = multipliers[column];
      RequantizeWide(how, 1, 1, {&sum, 0, output, 0});
    }
  }
}

template <typename Loops>
class Multiplication {
 public:
  Multiplication(const MatMulPlan& plan, const MatMulBuffers& buffers)
      : plan_(plan), buffers_(buffers) {}

  void Run() {
    product_.depth = plan_.depth;
    for (int32_t span = 0; span < plan_.columns; span += plan_.span_columns) {
      const int32_t end = Min(span + plan_.span_columns, plan_.columns);
      PrepareSpan(span, end);
      for (int32_t row = 0; row < plan_.rows; row += plan_.block_rows) {
        PrepareBlock(row);
        for (int32_t column = span; column < end; column += plan_.panel_columns) {
          SelectPanel(span, column, end);
          MultiplyPanel(row, column);
        }
      }
    }
  }

 private:
  template <typename T = uint8_t>
  T* Scratch(int32_t offset) const {
    return At<T>(buffers_.scratch, offset);
  }

  void PrepareSpan(int32_t span, int32_t end) {
    const auto& constants = plan_.right_constants;
    panels_ =
        constants.panels != kAbsent ? At(buffers_.right_constants, constants.panels) : nullptr;
    if (plan_.scratch.panels != kAbsent) {
      ReorderColumns(plan_, buffers_.right, span, end - span, Scratch(plan_.scratch.panels));
      panels_ = Scratch(plan_.scratch.panels);
    }
    if (constants.starts != kAbsent) {
      starts_ = At(buffers_.right_constants, constants.starts + span * plan_.start_bytes());
      return;
    }
    auto* const sums = Scratch<int32_t>(plan_.scratch.starts);
    starts_ = At(sums);
    for (int32_t column = span; plan_.residual_zero_point != 0 && column < end;
         column += plan_.panel_columns) {
      SelectPanel(span, column, end);
      if (plan_.group != 0) {
        Loops::SumLanes(product_, sums + (column - span));
      } else {
        Loops::template SumEachLine<int8_t>(
            {product_.right, product_.right_stride, product_.columns, plan_.depth},
            sums + (column - span));
      }
    }
    WriteStarts(plan_, buffers_.bias, sums, span, end - span, sums);
  }

  void PrepareBlock(int32_t row) {
    const int32_t bytes = plan_.left_bytes();
    const int32_t rows = Min(plan_.block_rows, plan_.rows - row);
    product_.rows = rows;
    product_.left_stride = plan_.depth * bytes;
    product_.left_depth_stride = bytes;
    if (plan_.scratch.gathered != kAbsent) {
      uint8_t* const gathered = Scratch(plan_.scratch.gathered);
      if (plan_.left_layout == LeftLayout::kGathered) {
        buffers_.gather.write(buffers_.gather.context, row, rows, gathered);
      } else {
        TransposeRows(plan_, buffers_.left, row, rows, gathered);
      }
      product_.left = gathered;
    } else if (plan_.left_constants.rows != kAbsent) {
      product_.left =
          At(buffers_.left_constants, plan_.left_constants.rows + row * product_.left_stride);
    } else {
      product_.left = At(buffers_.left, plan_.LeftIndex(row, 0) * bytes);
      product_.left_stride = plan_.LeftIndex(1, 0) * bytes;
      product_.left_depth_stride = plan_.LeftIndex(0, 1) * bytes;
    }

    const Lines lines = {product_.left, product_.left_stride, rows, plan_.depth};
    if (plan_.scratch.row_terms != kAbsent) {
      auto* const terms = Scratch<int32_t>(plan_.scratch.row_terms);
      Loops::template SumEachLine<int8_t>(lines, terms);
      for (int32_t& term : Span<int32_t>(terms, rows)) term = RowTerm(plan_, term);
      row_terms_ = terms;
    } else if (plan_.left_constants.row_terms != kAbsent) {
      row_terms_ = At<int32_t>(buffers_.left_constants, plan_.left_constants.row_terms) + row;
    }
    if (plan_.scratch.staged != kAbsent) {
      Loops::StageRows(lines, plan_.left_zero_point, Scratch(plan_.scratch.staged));
      product_.left = Scratch(plan_.scratch.staged);
      product_.left_stride = plan_.staged_row_bytes;
    }
  }

  void SelectPanel(int32_t span, int32_t column, int32_t end) {
    product_.columns = Min(plan_.panel_columns, end - column);
    product_.starts = starts_ + (column - span) * plan_.start_bytes();
    if (panels_ != nullptr) {
      product_.right = panels_ + (column - span) * plan_.ColumnBytes();
      product_.right_stride = plan_.PanelStride(product_.columns);
    } else {
      product_.right = At(buffers_.right, plan_.RightIndex(column, 0) * plan_.right_bytes);
      product_.right_stride = plan_.right_bytes * (plan_.group == 0 ? plan_.depth : plan_.columns);
    }
  }

  void MultiplyPanel(int32_t row, int32_t column) {
    void* const output =
        At(buffers_.output, (row * plan_.output_stride + column) * plan_.output_bytes());
    if (plan_.path == MatMulPath::kFloat) {
      product_.sums = output;
      product_.sums_stride = plan_.output_stride;
      Loops::MultiplyFloat(product_);
      ActivateRows<Loops>(plan_.activation, product_.rows, product_.columns, plan_.output_stride,
                          At<float>(output));
      return;
    }
    product_.sums = Scratch(plan_.scratch.sums);
    product_.sums_stride = PanelColumns(Loops::kTarget);
    if (plan_.path == MatMulPath::kInt8) {
      Loops::MultiplyInt8(product_);
    } else if (plan_.right_bytes == 1) {
      Loops::template MultiplyInt16<int8_t>(product_);
    } else {
      Loops::template MultiplyInt16<int16_t>(product_);
    }
    Requantize(Loops::kTarget, plan_.requantization, product_.rows, product_.columns,
               {product_.sums, product_.sums_stride, output, plan_.output_stride,
                MultipliersFrom(plan_, buffers_.right_constants, column), row_terms_});
  }

  const MatMulPlan& plan_;
  const MatMulBuffers& buffers_;
  Product product_ = {};
  const uint8_t* panels_ = nullptr;
  const uint8_t* starts_ = nullptr;
  const int32_t* row_terms_ = nullptr;
};

}  // namespace

void RunMatMul(const MatMulPlan& plan, const MatMulBuffers& buffers) {
  WithLoops(plan.target, [&](auto loops) {
    // Another target's plan describes operand layouts that these loops do not read.
    if (plan.path == MatMulPath::kDirect || loops.kTarget != plan.target) {
      MultiplyDirectly(plan, buffers);
    } else {
      Multiplication<decltype(loops)>(plan, buffers).Run();
    }
  });
}

}  // namespace etalon
