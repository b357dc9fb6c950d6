// A scratch copy of the repository, in which one fault at a time is built and checked.
#ifndef FUZZ_FAULTS_WORKBENCH_H_
#define FUZZ_FAULTS_WORKBENCH_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fuzz/faults/mutations.h"

namespace etalon::faults {

// One of the runs that `./bazelw test` gives the vectors.
enum class Stage { kHost, kSanitizedHost, kM0Plus, kM4, kM55 };

struct Fate {
  enum Kind { kCaught, kSurvived, kSameCode, kDoesNotCompile };

  Kind kind;
  std::string how = {};
};

class Workbench {
 public:
  Workbench(std::filesystem::path scratch, std::string suite)
      : scratch_(std::move(scratch)), suite_(std::move(suite)) {}

  // Brings the copy up to date, keeping what was built there before.
  absl::Status Copy(const std::filesystem::path& repository);
  absl::StatusOr<Fate> Plant(const std::string& file, const Mutation& mutation,
                             const std::vector<Stage>& stages);
  void StopBazel() const;

 private:
  // The program that the stage runs our code in, or an error if that does not compile.
  absl::StatusOr<std::string> Build(Stage stage) const;
  // The failure, if any.
  absl::StatusOr<std::string> Check(Stage stage) const;
  absl::Status ProveSound(Stage stage);

  std::filesystem::path scratch_;
  std::string suite_;
  std::map<Stage, std::string> sound_programs_;
};

}  // namespace etalon::faults

#endif  // FUZZ_FAULTS_WORKBENCH_H_
