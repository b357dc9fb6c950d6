// Files and statuses in tests.
#ifndef CONFORMANCE_TESTS_TEST_FILES_H_
#define CONFORMANCE_TESTS_TEST_FILES_H_

#include <filesystem>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"

namespace etalon {

// GoogleTest reports the exception as a failure of the running test.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

// Empty on success.
inline std::string ErrorOf(const absl::Status& status) { return std::string(status.message()); }

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

// An empty folder that belongs to the running test.
inline std::string FreshFolder() {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  std::string folder = testing::TempDir() + test.test_suite_name() + "." + test.name();
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  return folder;
}

// The relative paths of the files and folders at any depth.
inline std::set<std::string> Listing(const std::string& folder) {
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    paths.insert(entry.path().lexically_relative(folder));
  }
  return paths;
}

}  // namespace etalon

#endif  // CONFORMANCE_TESTS_TEST_FILES_H_
