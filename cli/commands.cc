#include "cli/commands.h"

#include "conformance/built_in.h"
#include "conformance/cases/errors.h"

namespace etalon::cli {

std::chrono::milliseconds Seconds(double seconds) {
  return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

ExecutorOptions OptionsOf(const Arguments& arguments) {
  return {HarnessFirmware, Seconds(arguments.timeout_seconds)};
}

absl::StatusOr<NamedTarget> OneTarget(const Arguments& arguments) {
  ETALON_ASSIGN(const std::vector<NamedTarget> targets, FindTargets(arguments.targets));
  if (targets.size() != 1) return Error("this command takes one target");
  return targets[0];
}

}  // namespace etalon::cli
