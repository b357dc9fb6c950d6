// Runs cases on targets and judges them.

#ifndef CONFORMANCE_CHECKING_CHECK_H_
#define CONFORMANCE_CHECKING_CHECK_H_

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "conformance/checking/causes.h"
#include "conformance/checking/standard.h"

namespace etalon {

struct Tally {
  void Add(const Verdict& verdict);
  // Of the verdicts that NameOf calls `name`, waived ones apart.
  int Graded(const std::string& name) const {
    return grades.count(name) != 0 ? grades.at(name) : 0;
  }
  int total() const { return passed + failed + skipped + waived; }

  int passed = 0;
  int failed = 0;
  int skipped = 0;
  int waived = 0;
  std::map<std::string, int> grades = {};
};

struct TargetResult {
  struct WaiverUse {
    std::string reason;
    int waived = 0;
    int passed = 0;  // Counted only if it waived nothing.
    bool is_stale() const { return passed > 0; }
  };

  std::string target;
  std::string flags;              // That choose it on the command line.
  std::vector<Verdict> verdicts;  // One for each case.
  Tally tally = {};
  bool is_foreign = false;
  std::string skip_reason = {};  // If it cannot run here at all, or was lost on the way.
  std::vector<Cause> causes = {};
  std::vector<WaiverUse> waivers = {};
};

struct CheckResult {
  Tally Total() const;

  const std::vector<Case>& cases;
  std::vector<TargetResult> targets;
  std::string case_flags = {};  // What a command needs to make the same cases, after their path.
};

struct CheckOptions {
  ExecutorOptions executors = {};
  Standard standard = {};
  std::string runner_flags = {};  // The command line's, for both of those.
  // Copies of each runner. Etalon's own targets use every core.
  int32_t runner_jobs = 1;
  std::FILE* progress = nullptr;
};

// "--target cortex-m4", or what chooses a runner and judges it in the same way.
std::string FlagsOf(const NamedTarget& target, const CheckOptions& options);

// It is an error if a runner does not start.
absl::StatusOr<CheckResult> Check(const std::vector<Case>& cases,
                                  const std::vector<NamedTarget>& targets,
                                  const CheckOptions& options);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_CHECK_H_
