// Runs cases on targets and judges them.
#ifndef CONFORMANCE_CHECKING_CHECK_H_
#define CONFORMANCE_CHECKING_CHECK_H_

#include <cstdio>
#include <string>
#include <vector>

#include "conformance/cases/case.h"
#include "conformance/checking/judge.h"
#include "conformance/execution/executor.h"

namespace etalon {

struct Tally {
  void Add(const Verdict& verdict) {
    ++(verdict.kind == Verdict::kPassed   ? passed
       : verdict.kind == Verdict::kFailed ? failed
                                          : skipped);
  }

  int passed = 0;
  int failed = 0;
  int skipped = 0;
};

struct TargetResult {
  std::string target;
  std::string skip_reason;        // If the target cannot run here at all.
  std::vector<Verdict> verdicts;  // One for each case.
  Tally tally;
};

struct CheckResult {
  Tally Total() const;

  const std::vector<Case>& cases;
  std::vector<TargetResult> targets;
};

// Uses every core. Shows progress on `progress`, unless that is null.
CheckResult Check(const std::vector<Case>& cases, const std::vector<NamedTarget>& targets,
                  const ExecutorOptions& options, std::FILE* progress);

}  // namespace etalon

#endif  // CONFORMANCE_CHECKING_CHECK_H_
