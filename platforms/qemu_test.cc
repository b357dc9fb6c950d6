#include "platforms/qemu.h"

#include <cstring>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace etalon {

absl::string_view ProbeFirmware(absl::string_view name);

namespace {

using ::testing::HasSubstr;

absl::StatusOr<uint64_t> Ask(absl::string_view device, absl::string_view command,
                             std::chrono::milliseconds patience = std::chrono::seconds(30)) {
  auto qemu = StartQemu(device, ProbeFirmware(device));
  if (!qemu.ok()) return qemu.status();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  if (absl::Status status = (*qemu)->Write(command, deadline); !status.ok()) return status;
  const auto bytes = (*qemu)->Read(sizeof(uint64_t), deadline);
  if (!bytes.ok()) return bytes.status();
  uint64_t answer = 0;
  std::memcpy(&answer, bytes->data(), sizeof(answer));
  return answer;
}

class BoardTest : public testing::TestWithParam<const char*> {};

TEST_P(BoardTest, CountsInstructions) {
  const auto count = Ask(GetParam(), "c");
  ASSERT_TRUE(count.ok()) << count.status();
  EXPECT_NEAR(*count, 1000000, 10);
}

TEST_P(BoardTest, FaultsOnTheFirstByteOfAFence) {
  EXPECT_TRUE(Ask(GetParam(), "b").ok());
  EXPECT_THAT(Ask(GetParam(), "f").status().ToString(), HasSubstr("access outside a buffer"));
}

INSTANTIATE_TEST_SUITE_P(Devices, BoardTest,
                         testing::Values("cortex-m0plus", "cortex-m4", "cortex-m4-gcc", "cortex-m7",
                                         "cortex-m33", "cortex-m55", "cortex-m55-gcc"));

TEST(QemuTest, OnlyTheM0PlusTrapsUnalignedLoads) {
  EXPECT_THAT(Ask("cortex-m0plus", "u").status().ToString(), HasSubstr("unaligned access"));
  EXPECT_TRUE(Ask("cortex-m4", "u").ok());
}

TEST(QemuTest, ReportsAHang) {
  EXPECT_TRUE(
      absl::IsDeadlineExceeded(Ask("cortex-m4", "h", std::chrono::milliseconds(500)).status()));
}

TEST(ChildProcessTest, ReportsAMissingProgram) {
  EXPECT_TRUE(absl::IsNotFound(ChildProcess::Start({"etalon-has-no-such-program"}).status()));
}

}  // namespace
}  // namespace etalon
