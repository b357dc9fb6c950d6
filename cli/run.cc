#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/cases/npy.h"
#include "conformance/checking/table.h"
#include "conformance/execution/planned_model.h"

namespace etalon::cli {
namespace {

// As the QUANTIZE operator would.
absl::StatusOr<Array> Quantize(const std::string& path, const Array& real, const TensorInfo& info) {
  const Range range = RangeOf(info.type);
  const Quantization& quantization = *info.quantization;
  Array stored = {info.type};
  stored.Resize(real.shape);
  int64_t clipped = 0;
  for (int64_t i = 0, size = real.size(); i < size; ++i) {
    const double value = std::round(static_cast<float>(real.Number(i)) / quantization.scale) +
                         quantization.zero_point;
    if (std::isnan(value)) return Error("element ", i, " is NaN, which cannot be quantized");
    clipped += value < range.min || value > range.max ? 1 : 0;
    stored.SetInteger(i, static_cast<int64_t>(std::clamp<double>(value, range.min, range.max)));
  }
  std::cerr << absl::StrFormat(
      "%s: quantized %s to %s with scale %g and zero point %d; %d of %d values clipped\n",
      Printable(path), TypeName(real.type), TypeName(info.type), quantization.scale,
      quantization.zero_point, clipped, real.size());
  return stored;
}

absl::StatusOr<Array> ParseInput(const PlannedModel& planned, int32_t index,
                                 const std::string& path, std::string bytes) {
  const TensorInfo info = planned.interpreter().input(index).info;
  if (!IsNpy(bytes) && !absl::EndsWithIgnoreCase(path, ".npy") &&
      !absl::EndsWithIgnoreCase(path, ".npz")) {
    Array raw = {info.type, ToDims(info.shape), std::move(bytes)};
    if (raw.bytes.size() == static_cast<size_t>(info.bytes())) return raw;
    return Error("it has ", raw.bytes.size(), " bytes, but ", planned.InputName(index), " needs ",
                 info.bytes(), " for ", raw.Kind());
  }
  ETALON_ASSIGN(Array array, ParseNpy(bytes));
  const bool quantizes =
      IsFloat(array.type) && info.quantization && info.quantization->channel_scales.empty();
  if (quantizes && planned.CheckInput(index, {info.type, array.shape}).ok())
    return Quantize(path, array, info);
  ETALON_TRY(planned.CheckInput(index, array));
  return array;
}

}  // namespace

absl::StatusOr<int> Run(const Arguments& arguments) {
  ETALON_ASSIGN(const NamedTarget target, OneTarget(arguments));
  ETALON_ASSIGN(const std::string model, ReadFile(arguments.model));
  ETALON_ASSIGN(const auto planned, In(arguments.model, PlannedModel::Load(model, target.target)));
  ETALON_TRY(planned->CheckInputCount(arguments.inputs.size()));
  std::vector<Array> inputs;
  for (const std::string& path : arguments.inputs) {
    ETALON_ASSIGN(std::string bytes, ReadFile(path));
    ETALON_ASSIGN(Array input,
                  In(path, ParseInput(*planned, inputs.size(), path, std::move(bytes))));
    inputs.push_back(std::move(input));
  }
  ETALON_ASSIGN(const auto executor, In(target.name, MakeExecutor(target, OptionsOf(arguments))));
  const Outcome outcome =
      executor->Run(model, inputs, arguments.dump_tensors ? Mode::kTrace : Mode::kRun);
  if (outcome.kind != Outcome::kRan)
    return Error(arguments.model, " on ", target.name, ": ", outcome.message);

  std::vector<NamedBytes> files;
  std::vector<Row> rows;
  const auto add = [&](const std::string& name, int32_t tensor, const Array& array) {
    files.push_back({name, ToNpy(array)});
    rows.push_back({std::filesystem::path(arguments.output_dir) / name, array.Kind(),
                    std::string(planned->file().Name(tensor))});
  };
  for (size_t i = 0; i < outcome.outputs.size(); ++i) {
    add(absl::StrCat("output", i, ".npy"), planned->file().outputs()[i], outcome.outputs[i]);
  }
  for (const Outcome::Step& step : outcome.steps) {
    const int32_t tensor = planned->file().Operator(step.index).outputs[0];
    add(absl::StrFormat("tensors/%03d_%s_tensor%d.npy", step.index,
                        planned->layers()[step.index].op->name, tensor),
        tensor, step.output);
  }
  ETALON_TRY(WriteFiles(arguments.output_dir, files));
  std::cout << FormatTable(rows, "lll");
  return 0;
}

}  // namespace etalon::cli
