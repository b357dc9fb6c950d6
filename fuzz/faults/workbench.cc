#include "fuzz/faults/workbench.h"

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "platforms/child_process.h"

namespace etalon::faults {
namespace {

namespace fs = std::filesystem;
using std::chrono::minutes;

struct Recipe {
  const char* checker;
  const char* platform;  // Of the firmware, if any.
  std::vector<std::string> targets;
  minutes patience;
};

Recipe RecipeOf(Stage stage) {
  const std::vector<std::string> host = {"portable", "x86-avx2", "x86-avx512"};
  switch (stage) {
    case Stage::kHost:
      return {"checker", nullptr, host, minutes(1)};
    case Stage::kSanitizedHost:
      return {"sanitized_checker", nullptr, host, minutes(10)};
    case Stage::kM0Plus:
      return {"checker", "cortex_m0plus", {"cortex-m0plus"}, minutes(10)};
    case Stage::kM4:
      return {"checker", "cortex_m4", {"cortex-m4"}, minutes(10)};
    default:
      return {"checker", "cortex_m55", {"cortex-m55"}, minutes(10)};
  }
}

absl::StatusOr<ChildProcess::Exit> RunIn(const fs::path& folder, std::vector<std::string> command,
                                         minutes patience) {
  command.insert(command.begin(), {"env", "-C", folder});
  ETALON_ASSIGN(const auto child, ChildProcess::Start(command));
  return child->Finish(std::chrono::steady_clock::now() + patience);
}

absl::StatusOr<ChildProcess::Exit> Bazel(const fs::path& scratch,
                                         std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"bash", "bazelw", "--output_base=" + (scratch / "bazel").string()});
  return RunIn(scratch / "source", arguments, minutes(60));
}

std::string CheckerPath(const Recipe& recipe) {
  return absl::StrCat("bazel-bin/fuzz/faults/", recipe.checker);
}

std::string FirmwarePath(const Recipe& recipe) {
  return recipe.platform == nullptr
             ? "/dev/null"
             : absl::StrCat("bazel-bin/fuzz/faults/", recipe.platform, ".elf");
}

}  // namespace

absl::Status Workbench::Copy(const fs::path& repository) {
  ETALON_ASSIGN(
      const auto listing,
      RunIn(repository, {"git", "ls-files", "-z", "-co", "--exclude-standard"}, minutes(1)));
  if (listing.status != 0) return Error("git cannot list the source: ", listing.errors);
  fs::remove_all(scratch_ / "source");
  for (const absl::string_view name : absl::StrSplit(listing.output, '\0', absl::SkipEmpty())) {
    const fs::path path = std::string(name);
    if (!fs::exists(repository / path)) continue;
    fs::create_directories((scratch_ / "source" / path).parent_path());
    fs::copy(repository / path, scratch_ / "source" / path);
  }
  // Its working folder has just been replaced.
  StopBazel();
  return absl::OkStatus();
}

void Workbench::StopBazel() const { Bazel(scratch_, {"shutdown"}).IgnoreError(); }

absl::StatusOr<std::string> Workbench::Build(Stage stage) const {
  const Recipe recipe = RecipeOf(stage);
  std::vector<std::string> arguments = {"build", "--copt=-w", "--spawn_strategy=local",
                                        absl::StrCat("//fuzz/faults:", recipe.checker)};
  if (recipe.platform != nullptr)
    arguments.push_back(absl::StrCat("//fuzz/faults:", recipe.platform, ".elf"));
  ETALON_ASSIGN(const auto exit, Bazel(scratch_, arguments));
  if (exit.status != 0) {
    return absl::StrContains(exit.errors, " error: ") ? absl::FailedPreconditionError(exit.errors)
                                                      : Error(exit.errors);
  }
  return ReadFile(scratch_ / "source" /
                  (recipe.platform != nullptr ? FirmwarePath(recipe) : CheckerPath(recipe)));
}

absl::StatusOr<std::string> Workbench::Check(Stage stage) const {
  const Recipe recipe = RecipeOf(stage);
  std::vector<std::string> command = {CheckerPath(recipe), suite_, FirmwarePath(recipe)};
  command.insert(command.end(), recipe.targets.begin(), recipe.targets.end());
  const auto exit = RunIn(scratch_ / "source", command, recipe.patience);
  if (absl::IsDeadlineExceeded(exit.status())) return "a hang";
  if (!exit.ok()) return exit.status();
  if (exit->status == 2) return Error("the checker cannot run: ", exit->errors);
  if (exit->status == 0 || !exit->output.empty()) return exit->output;
  return stage == Stage::kSanitizedHost ? "a sanitizer" : "a crash";
}

absl::Status Workbench::ProveSound(Stage stage) {
  if (sound_programs_.count(stage) != 0) return absl::OkStatus();
  ETALON_ASSIGN(sound_programs_[stage], Build(stage));
  ETALON_ASSIGN(const std::string failure, Check(stage));
  return failure.empty() ? absl::OkStatus() : Error("the source fails without a fault: ", failure);
}

absl::StatusOr<Fate> Workbench::Plant(const std::string& file, const Mutation& mutation,
                                      const std::vector<Stage>& stages) {
  for (const Stage stage : stages) ETALON_TRY(ProveSound(stage));
  const std::string source = scratch_ / "source";
  ETALON_ASSIGN(const std::string original, ReadFile(source + "/" + file));
  ETALON_TRY(WriteFiles(source, {{file, mutation.Apply(original)}}));
  const absl::Cleanup restore = [&] { WriteFiles(source, {{file, original}}).IgnoreError(); };
  Fate fate = {Fate::kSameCode};
  for (const Stage stage : stages) {
    const absl::StatusOr<std::string> program = Build(stage);
    if (absl::IsFailedPrecondition(program.status())) return Fate{Fate::kDoesNotCompile};
    if (!program.ok()) return program.status();
    if (*program == sound_programs_[stage]) continue;
    ETALON_ASSIGN(const std::string failure, Check(stage));
    if (!failure.empty()) return Fate{Fate::kCaught, failure};
    fate.kind = Fate::kSurvived;
  }
  return fate;
}

}  // namespace etalon::faults
