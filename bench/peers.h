// The figures of the runtimes that Etalon is compared with.
#ifndef BENCH_PEERS_H_
#define BENCH_PEERS_H_

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"

namespace etalon::bench {

// Instructions by workload and target, from a tab-separated file whose first three columns are
// `workload`, `target` and `instructions`.
using InstructionCounts = std::map<std::pair<std::string, std::string>, double>;
absl::StatusOr<InstructionCounts> ReadInstructionCounts(const std::string& path);

// Times the ai-edge-litert wheel, which it installs on first use.
class LiteRt {
 public:
  static absl::StatusOr<LiteRt> Prepare();

  // Nothing if LiteRT refuses the model.
  absl::StatusOr<std::optional<double>> Nanoseconds(const Case& workload) const;

 private:
  std::string checkout_;
  std::string folder_;
};

}  // namespace etalon::bench

#endif  // BENCH_PEERS_H_
