// Writes a suite file: generate SERIES FILE. Series 0 is the built-in suite.
#include <iostream>

#include "absl/strings/numbers.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/files.h"
#include "conformance/cases/suite_file.h"
#include "conformance/generators/suite.h"

namespace etalon {
namespace {

absl::Status Generate(const std::vector<std::string>& arguments) {
  uint32_t series = 0;
  if (arguments.size() != 2 || !absl::SimpleAtoi(arguments[0], &series))
    return Error("usage: generate SERIES FILE");
  ETALON_ASSIGN(const std::vector<Case> cases, generators::GenerateSuite(series));
  return WriteFiles("", {{arguments[1], ToSuite(cases)}});
}

}  // namespace
}  // namespace etalon

int main(int argc, char** argv) {
  const absl::Status status = etalon::Generate({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 2;
}
