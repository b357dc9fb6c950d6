// The example's firmware on QEMU's UART, behind a pseudo-terminal and a line that loses bytes.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "cli/tests/command_line.h"
#include "conformance/generators/choices.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace etalon {
namespace {

using nlohmann::json;
using testing::HasSubstr;

struct Troubles {
  uint64_t drops_one_in = 0;
  int64_t trouble_after = -1;  // Bytes from the board. Then it hangs, unless it `restarts`.
  bool restarts = false;
};

class Board {
 public:
  // It is reset when a file appears at `button`.
  Board(Troubles troubles, std::string button) : troubles_(troubles), button_(std::move(button)) {
    if (grantpt(master_.number()) != 0 || unlockpt(master_.number()) != 0) ADD_FAILURE();
    device_ = ptsname(master_.number());
    // Without it, the terminal would hang up between users.
    keeper_ = Descriptor(open(device_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    thread_ = std::thread([this] { Relay(); });
  }
  ~Board() {
    is_done_ = true;
    thread_.join();
  }

  const std::string& device() const { return device_; }
  int dropped() const { return dropped_; }

 private:
  void Boot() {
    qemu_ = Must(ChildProcess::Start({"qemu-system-arm", "-M", "mps2-an386", "-display", "none",
                                      "-monitor", "none", "-serial", "stdio", "-kernel",
                                      "examples/runner/firmware.elf"}));
    is_hung_ = false;
  }

  void Relay() {
    for (Boot(); !is_done_;) {
      if (access(button_.c_str(), F_OK) == 0) {
        Boot();
        unlink(button_.c_str());
      }
      pollfd ends[] = {{master_.number(), POLLIN, 0}, {qemu_->output().number(), POLLIN, 0}};
      poll(ends, 2, 10);
      if (ends[0].revents != 0) Carry(master_, qemu_->input());
      if (ends[1].revents == 0) continue;
      const bool is_pending = troubles_.trouble_after >= 0;
      troubles_.trouble_after -= Carry(qemu_->output(), master_);
      if (!is_pending || troubles_.trouble_after >= 0) continue;
      troubles_.restarts ? Boot() : void(is_hung_ = true);
    }
  }

  int64_t Carry(const Descriptor& from, const Descriptor& to) {
    char bytes[4096];
    const ssize_t count = std::max<ssize_t>(read(from.number(), bytes, sizeof(bytes)), 0);
    const char* const end = std::remove_if(bytes, bytes + count, [&](char /*byte*/) {
      return is_hung_ ||
             (troubles_.drops_one_in != 0 && random_.Next() % troubles_.drops_one_in == 0);
    });
    dropped_ += bytes + count - end;
    return write(to.number(), bytes, end - bytes);
  }

  Troubles troubles_;
  std::string button_;
  Descriptor master_{posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)};
  Descriptor keeper_;
  std::string device_;
  std::unique_ptr<ChildProcess> qemu_;
  generators::Random random_{1};
  bool is_hung_ = false;
  std::atomic<int> dropped_ = 0;
  std::atomic<bool> is_done_ = false;
  std::thread thread_;
};

class Serial : public CommandLine {
 protected:
  static json Check(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"check", "--format=json", "--filter=add_int8_00[0-5]?", "--max-bytes=2k"});
    const Exit exit = Etalon(arguments);
    EXPECT_EQ(exit.status, 1) << exit.errors;
    return json::parse(exit.output).at("targets").at(0);
  }

  static int Count(const json& target, const char* verdict) {
    return target.at("verdicts").at(verdict);
  }

  const std::string button = Path("button");
  const std::string press =
      absl::StrCat("touch ", button, "; while [ -e ", button, " ]; do sleep 0.01; done");
  const json on_the_host = Check({"--runner=examples/runner/host"});
};

TEST_F(Serial, GivesTheHostsVerdictsThoughBytesAreDropped) {
  const Board board({400}, button);
  const json target = Check({"--serial", board.device(), "--timeout=60"});
  EXPECT_EQ(target.at("target"), "example-m4");
  EXPECT_EQ(target.at("verdicts"), on_the_host.at("verdicts"));
  EXPECT_EQ(target.at("causes"), on_the_host.at("causes"));
  EXPECT_GT(Count(target, "wrong"), 0);
  EXPECT_GT(board.dropped(), 20);
}

TEST_F(Serial, ResetsAHungBoardAndGoesOn) {
  const Board board({0, 1000}, button);
  const json target = Check({"--serial", board.device(), "--timeout=3", "--reset", press});
  EXPECT_EQ(Count(target, "crashed"), 1);
  EXPECT_EQ(Count(target, "skipped"), 0);
}

TEST_F(Serial, NoticesABoardThatRestartsItself) {
  const Board board({0, 1000, true}, button);
  const json target = Check({"--serial", board.device(), "--timeout=60"});
  EXPECT_EQ(Count(target, "crashed"), 1);
  EXPECT_EQ(Count(target, "skipped"), 0);
}

TEST_F(Serial, ResumesAfterAResetByHand) {
  const Board board({0, 1000}, button);
  const std::vector<std::string> arguments = {"--serial", board.device(), "--timeout=3", "--resume",
                                              Path("journal")};
  const json first = Check(arguments);
  EXPECT_THAT(first.at("reason").get<std::string>(), HasSubstr("give --reset"));
  EXPECT_GT(Count(first, "skipped"), 0);
  Write("button", "");
  while (std::filesystem::exists(button)) std::this_thread::yield();
  const json second = Check(arguments);
  EXPECT_EQ(Count(second, "crashed"), 1);
  EXPECT_EQ(Count(second, "skipped"), 0);
}

}  // namespace
}  // namespace etalon
