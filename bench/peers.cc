#include "bench/peers.h"

#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/cases/npy.h"
#include "conformance/generators/model_writer.h"
#include "platforms/child_process.h"

namespace etalon::bench {
namespace {

constexpr int kRefusedByPeer = 3;

absl::StatusOr<ChildProcess::Exit> Execute(const std::vector<std::string>& command) {
  ETALON_ASSIGN(const auto child, ChildProcess::Start(command));
  ETALON_ASSIGN(ChildProcess::Exit exit,
                child->Finish(std::chrono::steady_clock::now() + std::chrono::minutes(10)));
  if (exit.status == 0 || exit.status == kRefusedByPeer) return exit;
  return Error("'", absl::StrJoin(command, " "), "' failed: ", exit.errors);
}

std::string ModelWithoutOperators() {
  generators::GraphSpec graph = {{{}}, {}, {0}, {0}};
  graph.tensors[0].value.shape = {1};
  return generators::WriteModel(graph);
}

}  // namespace

absl::StatusOr<InstructionCounts> ReadInstructionCounts(const std::string& path) {
  ETALON_ASSIGN(const std::string text, ReadFile(path));
  const std::vector<std::string> lines = absl::StrSplit(text, '\n');
  InstructionCounts counts;
  for (size_t line = 1; line < lines.size(); ++line) {
    const std::vector<std::string> cells =
        absl::StrSplit(lines[line], '\t', absl::SkipWhitespace());
    if (cells.empty()) continue;
    if (cells.size() < 3 || !absl::SimpleAtod(cells[2], &counts[{cells[0], cells[1]}])) {
      return Error(path, ":", line + 1,
                   ": expected a workload, a target and a count, with tabs between");
    }
  }
  return counts;
}

absl::StatusOr<LiteRt> LiteRt::Prepare() {
  const char* const prefix = std::getenv("ETALON_PREFIX");
  const char* const checkout = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (prefix == nullptr || checkout == nullptr) return Error("start it with ./bazelw run");
  LiteRt peer;
  peer.checkout_ = checkout;
  peer.folder_ = absl::StrCat(prefix, "/litert");
  ETALON_TRY(WriteFiles(peer.folder_, {{"empty.tflite", ModelWithoutOperators()}}));
  return peer;
}

absl::StatusOr<std::optional<double>> LiteRt::Nanoseconds(const Case& workload) const {
  std::vector<NamedBytes> files = {{"model.tflite", workload.model}};
  for (const Array& input : workload.inputs)
    files.push_back({absl::StrCat(files.size(), ".npy"), ToNpy(input)});
  ETALON_TRY(WriteFiles(folder_, files));
  std::vector<std::string> command = {checkout_ + "/adapters/python",
                                      checkout_ + "/bench/litert_timer.py",
                                      folder_ + "/empty.tflite"};
  for (const NamedBytes& file : files) command.push_back(absl::StrCat(folder_, "/", file.path));
  ETALON_ASSIGN(const ChildProcess::Exit exit, Execute(command));
  if (exit.status == kRefusedByPeer) return std::nullopt;
  double nanoseconds = 0;
  if (!absl::SimpleAtod(exit.output, &nanoseconds))
    return Error("the timer printed '", exit.output, "'");
  return nanoseconds;
}

}  // namespace etalon::bench
