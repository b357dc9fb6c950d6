// Any bytes as a .tflite file. The values of its inputs are the file's own last bytes.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "conformance/generators/subjects.h"
#include "fuzz/differential.h"
#include "fuzz/fuzzers.h"
#include "runtime/interpreter.h"
#include "runtime/operators/list.h"

namespace etalon::fuzz {
namespace {

std::string Sample(uint64_t seed) {
  // In a larger file, most mutations would only change weights.
  constexpr size_t kLargestBytes = 3000;
  generators::Choices choices(seed);
  const Span<const generators::Subject> subjects = generators::Subjects();
  const generators::Subject& subject =
      subjects[choices.OneIn(4) ? 0 : choices.Below(subjects.size())];
  for (;;) {
    const absl::StatusOr<Case> made = generators::GenerateCase(subject, choices);
    if (!made.ok() || made->bytes() > kLargestBytes) continue;
    std::string bytes = made->model;
    for (const Array& input : made->inputs) bytes += input.bytes;
    return bytes;
  }
}

// Empty if they are invalid or too large.
std::vector<Array> InputsOf(const std::string& bytes) {
  Message unheard;
  ModelFile file;
  if (!file.Open(AsBytes(bytes), unheard)) return {};
  std::vector<Array> inputs;
  size_t total = 0;
  for (const int32_t tensor : file.inputs()) {
    TensorInfo info = {file.Tensor(tensor).type, file.Tensor(tensor).shape};
    if (info.shape[0] == -1) info.shape.dims[0] = 1;
    if (!CheckTensor(info, {}).ok()) return {};
    total += info.bytes();
    if (total > kMostArenaBytes) return {};
    inputs.emplace_back(Array{info.type}).Resize(ToDims(info.shape));
  }
  size_t next = bytes.size() - total % bytes.size();
  for (Array& input : inputs) {
    for (char& byte : input.bytes) byte = bytes[next++ % bytes.size()];
  }
  return inputs;
}

Case Make(const std::string& bytes) {
  Case made;
  made.name = made.subject = "models";
  made.model = bytes;
  made.inputs = InputsOf(bytes);
  generators::Adjudicate(made);
  return made;
}

// The runtime's own promises, with an arena and a message buffer of any size and alignment.
std::string CheckLoading(const std::string& bytes) {
  generators::Choices choices(std::hash<std::string>()(bytes));
  const size_t model_shift = choices.OneIn(32) ? 4 : 0;
  const size_t arena_shift = choices.OneIn(32) ? 4 : 0;
  std::vector<uint8_t> model(model_shift + bytes.size());
  std::copy(bytes.begin(), bytes.end(), model.begin() + model_shift);
  std::vector<uint8_t> arena(arena_shift + choices.Below(choices.Pick({64, 1024, 8192})));
  std::vector<char> text(choices.Pick({2048, 0, 2, 40}));
  Interpreter interpreter(operators::All(), static_cast<Target>(choices.Below(5)));
  const auto load = [&] {
    return interpreter.Load({model.data() + model_shift, bytes.size()},
                            {arena.data() + arena_shift, arena.size() - arena_shift},
                            Message(text));
  };

  LoadResult result = load();
  while (result.outcome == LoadResult::kArenaTooSmall && result.arena_bytes <= kMostArenaBytes) {
    if (result.arena_bytes <= arena.size())
      return "the arena is too small, but no more is asked for";
    const LoadResult before = result;
    arena = std::vector<uint8_t>(result.arena_bytes);
    result = load();
    if (before.is_exact && (!result.ok() || result.arena_bytes != before.arena_bytes)) {
      return "an arena of the exact size does not load the model";
    }
  }
  const bool has_stray_end = interpreter.input(-1).data != nullptr ||
                             interpreter.output(-1).data != nullptr ||
                             interpreter.input(interpreter.input_count()).data != nullptr ||
                             interpreter.output(interpreter.output_count()).data != nullptr;
  if (has_stray_end) return "an input or output that does not exist has data";
  if (result.ok()) return "";
  if (!text.empty() && text[0] == '\0') return "a refusal has no message";
  return interpreter.Invoke() ? "a model that did not load runs" : "";
}

std::string Check(const std::string& bytes) {
  const std::string failure = CheckLoading(bytes);
  return failure.empty() ? CheckOnHost(Make(bytes)) : failure;
}

}  // namespace

Fuzzer ModelFuzzer() { return {"tflite", 6000, Sample, Check, Make, true}; }

}  // namespace etalon::fuzz
