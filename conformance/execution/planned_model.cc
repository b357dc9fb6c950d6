#include "conformance/execution/planned_model.h"

#include <algorithm>
#include <new>

#include "conformance/cases/errors.h"
#include "runtime/operators/list.h"

namespace etalon {
namespace {

constexpr std::align_val_t kCacheLine{64};

Dims WithoutLeadingOnes(const Dims& shape) {
  return {std::find_if(shape.begin(), shape.end(), [](int32_t size) { return size != 1; }),
          shape.end()};
}

}  // namespace

AlignedBytes::AlignedBytes(size_t size)
    : data_(static_cast<uint8_t*>(operator new(size, kCacheLine))), size_(size) {}

void AlignedBytes::Free::operator()(uint8_t* data) const { operator delete(data, kCacheLine); }

PlannedModel::PlannedModel(Target target) : interpreter_(operators::All(), target) {}

absl::StatusOr<std::unique_ptr<PlannedModel>> PlannedModel::Load(const std::string& model,
                                                                 Target target) {
  std::unique_ptr<PlannedModel> planned(new PlannedModel(target));
  LoadResult& result = planned->result_;
  char text[4096];
  for (size_t size = 0;;) {
    planned->arena_ = AlignedBytes(size);
    planned->layers_.clear();
    result =
        planned->interpreter_.Load(AsBytes(model), planned->arena_, Message(text), planned.get());
    if (result.outcome != LoadResult::kArenaTooSmall) break;
    size = result.is_exact ? result.arena_bytes : 2 * size_t{result.arena_bytes};
  }
  if (!result.ok()) return Error(text);
  return planned;
}

void PlannedModel::OnNode(int32_t index, const Operator& op, const Node& node, Fate fate) {
  layers_.push_back(
      {index, &op, fate, node.constant_bytes, node.scratch_bytes, node.path, node.macs});
}

void PlannedModel::OnTensor(int32_t index, const TensorInfo& info, const Block* block,
                            const void* data) {
  tensors_[index] = {info, data, block != nullptr ? *block : Block()};
}

std::string PlannedModel::InputName(int32_t index) const {
  char text[256];
  Message message(text);
  file().DescribeTensor(file().inputs()[index], message << "input " << index << " (");
  return absl::StrCat(text, ")");
}

absl::Status PlannedModel::CheckInput(int32_t index, const Array& input) const {
  const TensorInfo info = interpreter_.input(index).info;
  const Dims shape = ToDims(info.shape);
  if (input.type == info.type && WithoutLeadingOnes(input.shape) == WithoutLeadingOnes(shape)) {
    return absl::OkStatus();
  }
  return Error(InputName(index), " needs ", KindText(info.type, shape), ", but got ", input.Kind());
}

absl::Status PlannedModel::CheckInputCount(size_t count) const {
  if (count == file().inputs().size()) return absl::OkStatus();
  return Error("the model takes ", file().inputs().size(), " inputs, but got ", count);
}

}  // namespace etalon
