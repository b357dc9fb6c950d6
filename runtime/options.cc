#include "runtime/options.h"

#include "flatbuffers/table.h"
#include "kernels/core/numbers.h"

namespace etalon {

const uint8_t* Options::Find(int field, size_t bytes) const {
  if (table_ == nullptr) return nullptr;
  // The table's start and its list of fields were verified with the file.
  const size_t offset = static_cast<const flatbuffers::Table*>(table_)->GetOptionalFieldOffset(
      static_cast<flatbuffers::voffset_t>(4 + 2 * field));
  const size_t room = file_.end() - At(table_);
  return offset != 0 && offset + bytes <= room ? At(table_) + offset : nullptr;
}

int32_t Options::Byte(int field) const {
  const uint8_t* const value = Find(field, 1);
  return value != nullptr ? *value : 0;
}

int32_t Options::Int(int field, int32_t otherwise) const {
  const uint8_t* const value = Find(field, 4);
  return value != nullptr ? LoadUnaligned<int32_t>(value) : otherwise;
}

float Options::Float(int field) const { return BitCast<float>(Int(field)); }

Span<const int32_t> Options::Ints(int field) const {
  const uint8_t* const link = Find(field, 4);
  if (link == nullptr) return {};
  const uint64_t start = uint64_t{LoadUnaligned<uint32_t>(link)} + (link - file_.data());
  if (start % 4 != 0 || start + 4 > file_.size()) return {};
  const auto* const vector = At<int32_t>(file_.data(), static_cast<ptrdiff_t>(start));
  const auto count = static_cast<uint32_t>(vector[0]);
  if (start + 4 + uint64_t{4} * count > file_.size()) return {};
  return {vector + 1, count};
}

int32_t Options::Custom(size_t index) const {
  return index < custom_.size() / 4 ? LoadUnaligned<int32_t>(&custom_[4 * index]) : 0;
}

}  // namespace etalon
