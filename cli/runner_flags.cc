#include "cli/runner_flags.h"

#include <algorithm>

#include "CLI/CLI.hpp"
#include "absl/strings/str_join.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/checking/table.h"

namespace etalon::cli {
namespace {

bool Names(const std::vector<std::string>& failing, const char* name) {
  return std::any_of(failing.begin(), failing.end(),
                     [&](const std::string& next) { return next == name || next == "all"; });
}

}  // namespace

std::chrono::milliseconds Seconds(double seconds) {
  return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

void RunnerFlags::AddTimeoutTo(CLI::App& app) {
  app.add_option("--timeout", timeout_seconds,
                 "Seconds after which a case has hung: 10 for a runner, and otherwise 120")
      ->check(CLI::Range(0.001, 1e6));
}

void RunnerFlags::AddTo(CLI::App& app) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* description) {
    return app.add_option(name, value, description)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("Runners");
  };
  add("--runner", commands, "COMMAND", "A shell command that speaks the protocol on its streams");
  CLI::Option* const board = add("--serial", devices, "DEVICE", "A board that speaks it on a line");
  add("--baud", serial.baud, "RATE", "Of that line")
      ->check(CLI::Range(50, 100000000))
      ->capture_default_str()
      ->needs(board);
  add("--reset", serial.reset_command, "COMMAND", "Resets the board after a crash or a hang")
      ->needs(board);
  add("--waivers", waiver_files, "FILE", "Known failures");
  add("--fail-on", failing, "VERDICTS", "By default wrong,crashed,accepted")
      ->delimiter(',')
      ->check(CLI::IsMember(
          {"rounding", "wrong", "crashed", "unsupported", "accepted", "stale", "all", "none"}));
  AddTimeoutTo(app);
}

absl::StatusOr<std::vector<NamedTarget>> RunnerFlags::Targets(const std::vector<std::string>& named,
                                                              const std::string& otherwise) const {
  const bool has_runners = !commands.empty() || !devices.empty();
  if (!has_runners && (!waiver_files.empty() || !failing.empty())) {
    return Error("--waivers and --fail-on need --runner or --serial");
  }
  ETALON_ASSIGN(std::vector<NamedTarget> targets,
                FindTargets(named.empty() && !has_runners ? std::vector{otherwise} : named));
  for (const std::string& command : commands) targets.push_back({command, NamedTarget::kRunner});
  for (const std::string& device : devices) targets.push_back({device, NamedTarget::kSerial});
  return targets;
}

absl::StatusOr<CheckOptions> RunnerFlags::Options() const {
  CheckOptions options;
  const auto repeat = [&](const char* name, const auto& value) {
    absl::StrAppend(&options.runner_flags, " ", name, " ", ShellWord(absl::StrCat(value)));
  };
  options.executors.serial = serial;
  if (serial.baud != protocol::SerialOptions().baud) repeat("--baud", serial.baud);
  if (!serial.reset_command.empty()) repeat("--reset", serial.reset_command);
  if (timeout_seconds) {
    options.executors.timeout = options.executors.runner_timeout = Seconds(*timeout_seconds);
    repeat("--timeout", *timeout_seconds);
  }
  for (const std::string& path : waiver_files) {
    ETALON_ASSIGN(const std::string text, ReadFile(path));
    ETALON_ASSIGN(const std::vector<Waiver> more, In(path, ParseWaivers(text)));
    options.standard.waivers.insert(options.standard.waivers.end(), more.begin(), more.end());
    repeat("--waivers", path);
  }
  if (failing.empty()) return options;
  repeat("--fail-on", absl::StrJoin(failing, ","));
  options.standard.failing.clear();
  for (const Grade grade : {Grade::kWithinRounding, Grade::kWrong, Grade::kCrashed,
                            Grade::kUnsupported, Grade::kAcceptedInvalid}) {
    if (Names(failing, NameOf(grade))) options.standard.failing.insert(grade);
  }
  return options;
}

bool RunnerFlags::fails_on_stale_waivers() const { return Names(failing, "stale"); }

}  // namespace etalon::cli
