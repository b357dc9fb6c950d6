// Rewrites the frozen files in the checkout, from the suite file given as the argument.
#include <cstdlib>
#include <iostream>

#include "conformance/cases/case_folder.h"
#include "conformance/cases/errors.h"
#include "conformance/generators/suite.h"
#include "conformance/tests/frozen_files.h"

namespace etalon {
namespace {

absl::Status Update(const std::vector<std::string>& arguments) {
  const char* const checkout = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (checkout == nullptr || arguments.size() != 1) return Error("usage: ", kUpdateCommand);
  ETALON_ASSIGN(const std::vector<Case> suite, ReadCases(arguments[0]));
  ETALON_ASSIGN(const std::string old, ReadFile(absl::StrCat(checkout, "/", kOperatorsPagePath)));
  ETALON_ASSIGN(const std::string page, WithSupportTable(old, suite));
  ETALON_TRY(WriteFiles(checkout,
                        {{kDigestsPath, generators::Digests(suite)}, {kOperatorsPagePath, page}}));
  std::cout << "wrote " << kDigestsPath << " and " << kOperatorsPagePath << "\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace etalon

int main(int argc, char** argv) {
  const absl::Status status = etalon::Update({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 2;
}
