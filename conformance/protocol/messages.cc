#include "conformance/protocol/messages.h"

#include <algorithm>

#include "conformance/cases/errors.h"
#include "kernels/core/numbers.h"

namespace etalon::protocol {
namespace {

constexpr size_t kAlignment = 16;

void AppendPadded(absl::string_view bytes, std::string& message) {
  message.append(bytes.data(), bytes.size());
  message.resize(RoundUp(message.size(), kAlignment));
}

void AppendWords(const Dims& words, std::string& message) {
  AppendPadded({At<char>(words.data()), words.size() * sizeof(int32_t)}, message);
}

void AppendArrays(const std::vector<Array>& arrays, std::string& message) {
  for (const Array& array : arrays) {
    Dims words = {static_cast<int32_t>(array.type), static_cast<int32_t>(array.shape.size()),
                  static_cast<int32_t>(array.bytes.size())};
    words.insert(words.end(), array.shape.begin(), array.shape.end());
    AppendWords(words, message);
    AppendPadded(array.bytes, message);
  }
}

// Takes it from the start of `message`.
absl::StatusOr<Array> TakeArray(absl::string_view& message) {
  const auto word = [&](size_t index) { return LoadUnaligned<uint32_t>(&message[4 * index]); };
  if (message.size() < kAlignment) return Error("it is cut short");
  const uint64_t header_bytes = RoundUp(12 + uint64_t{4} * word(1), kAlignment);
  const uint64_t bytes = header_bytes + RoundUp(uint64_t{word(2)}, kAlignment);
  if (bytes > message.size()) return Error("it is cut short");
  Array array = {static_cast<Type>(std::min(word(0), 255U)), Dims(word(1)),
                 std::string(message.substr(header_bytes, word(2)))};
  for (size_t axis = 0; axis < array.shape.size(); ++axis) array.shape[axis] = word(3 + axis);
  message.remove_prefix(bytes);
  return array;
}

}  // namespace

std::string CaseMessage(const std::string& model, const std::vector<Array>& inputs) {
  std::string message;
  AppendWords({static_cast<int32_t>(model.size()), static_cast<int32_t>(inputs.size())}, message);
  AppendPadded(model, message);
  AppendArrays(inputs, message);
  return message;
}

std::string ResultMessage(const Result& result) {
  std::string message;
  AppendWords({result.status}, message);
  if (result.status != kEtalonRan) return message + result.reason;
  AppendArrays(result.outputs, message);
  return message;
}

absl::StatusOr<Result> ParseResult(absl::string_view message) {
  if (message.size() < kAlignment) return Error("it has only ", message.size(), " bytes");
  const auto status = LoadUnaligned<uint32_t>(message.data());
  if (status > kEtalonCrashed) return Error("its status ", status, " is unknown");
  message.remove_prefix(kAlignment);
  Result result = {static_cast<EtalonStatus>(status)};
  if (status != kEtalonRan) result.reason = std::string(message);
  while (status == kEtalonRan && !message.empty()) {
    ETALON_ASSIGN(Array output,
                  In(absl::StrCat("output ", result.outputs.size()), TakeArray(message)));
    result.outputs.push_back(std::move(output));
  }
  return result;
}

}  // namespace etalon::protocol
