// Checks the built-in suite on the targets given as arguments, or on all of them.
#include <iostream>

#include "conformance/built_in.h"
#include "conformance/reports/report.h"

int main(int argc, char** argv) {
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) names = {"all"};
  const auto targets = etalon::FindTargets(names);
  const auto cases = etalon::BuiltInSuite();
  if (!targets.ok() || !cases.ok()) {
    std::cerr << (targets.ok() ? cases.status() : targets.status()).message() << "\n";
    return 2;
  }
  etalon::CheckOptions options = {{etalon::HarnessFirmware}};
  options.progress = stderr;
  const etalon::CheckResult result = *etalon::Check(*cases, *targets, options);
  std::cout << etalon::TableReport(result);
  return result.Total().failed == 0 && result.Total().passed > 0 ? 0 : 1;
}
