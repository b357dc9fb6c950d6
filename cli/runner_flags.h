// The options that choose someone else's runtime and say how to judge it.

#ifndef CLI_RUNNER_FLAGS_H_
#define CLI_RUNNER_FLAGS_H_

#include <optional>
#include <string>
#include <vector>

#include "conformance/checking/check.h"

namespace CLI {
class App;
}

namespace etalon::cli {

std::chrono::milliseconds Seconds(double seconds);

struct RunnerFlags {
  void AddTo(CLI::App& app);
  void AddTimeoutTo(CLI::App& app);

  // Those `named`, and then the runners. With neither, the one named `otherwise`.
  absl::StatusOr<std::vector<NamedTarget>> Targets(const std::vector<std::string>& named,
                                                   const std::string& otherwise = "host") const;
  // Without firmware for Etalon's own devices.
  absl::StatusOr<CheckOptions> Options() const;

  bool fails_on_stale_waivers() const;

  std::vector<std::string> commands;
  std::vector<std::string> devices;
  protocol::SerialOptions serial;
  std::optional<double> timeout_seconds;
  std::vector<std::string> waiver_files;
  std::vector<std::string> failing;
};

}  // namespace etalon::cli

#endif  // CLI_RUNNER_FLAGS_H_
