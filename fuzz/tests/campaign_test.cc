#include "fuzz/campaign.h"

#include "conformance/built_in.h"
#include "conformance/cases/case_folder.h"
#include "conformance/tests/test_files.h"
#include "fuzz/corpus.h"
#include "gmock/gmock.h"

namespace etalon::fuzz {
namespace {

using testing::AllOf;
using testing::HasSubstr;

enum Faulty { kSound, kOverrun, kWrong };

class Campaign : public testing::Test {
 protected:
  Campaign() {
    options.corpus = folder + "/corpus";
    options.findings = folder + "/findings";
    options.checking.executors.firmware = HarnessFirmware;
    options.jobs = 2;
  }

  CampaignResult Run(Faulty fuzzer, int seconds) {
    options.fuzzers = {&Fuzzers()[fuzzer]};
    options.time = std::chrono::seconds(seconds);
    return Must(RunCampaign(options));
  }

  void Store(Faulty faulty, uint64_t count) const {
    const Fuzzer& fuzzer = Fuzzers()[faulty];
    for (uint64_t seed = 0; seed < count; ++seed) {
      Must(WriteFiles(options.corpus,
                      {{absl::StrCat(fuzzer.name, "/", seed), fuzzer.sample(seed % 30)}}));
    }
  }

  size_t SoundInputs() const { return InputsIn(options.corpus + "/sound").size(); }

  const std::string folder = FreshFolder();
  CampaignOptions options = {{}, "fuzz/tests/faulty_fuzzer"};
};

TEST_F(Campaign, GrowsACorpusAndSendsItToADevice) {
  options.targets = Must(FindTargets({"cortex-m4"}));
  const CampaignResult result = Run(kSound, 2);
  EXPECT_THAT(result.findings, testing::IsEmpty());
  EXPECT_GT(result.cases.at("host"), 0);
  EXPECT_GT(SoundInputs(), 0U);
  EXPECT_GE(result.cases.at("cortex-m4"), static_cast<int64_t>(SoundInputs()));
}

TEST_F(Campaign, DropsInputsThatAddNothing) {
  Store(kSound, 90);
  Run(kSound, 0);
  EXPECT_THAT(SoundInputs(), AllOf(testing::Gt(0U), testing::Le(30U)));
}

TEST_F(Campaign, KeepsItsCorpusWhenInterrupted) {
  Store(kSound, 3);
  options.is_interrupted = [&] { return SoundInputs() > 5; };
  Run(kSound, 3600);
  EXPECT_GT(SoundInputs(), 5U);
  EXPECT_THAT(Listing(options.findings), testing::IsEmpty());
}

TEST_F(Campaign, SavesACrashOnceAsAShrunkCase) {
  Store(kOverrun, 30);
  const CampaignResult result = Run(kOverrun, 1);
  ASSERT_EQ(result.findings.size(), 1U);
  const auto& [saved, times] = *result.findings.begin();
  EXPECT_GT(times, 1);
  EXPECT_THAT(Must(ReadFile(saved + "/finding.txt")),
              AllOf(HasSubstr("//fuzz -- overrun --target host --repeat "),
                    HasSubstr("heap-buffer-overflow")));
  EXPECT_GT(Must(ReadCaseFolder(saved)).expected[0].size(), 16);
}

TEST_F(Campaign, ShrinksAWrongAnswerOnADevice) {
  Store(kWrong, 30);
  options.on_host = false;
  options.targets = Must(FindTargets({"cortex-m4"}));
  const CampaignResult result = Run(kWrong, 0);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(Must(ReadCaseFolder(result.findings.begin()->first)).expected[0].size(), 3);
}

}  // namespace
}  // namespace etalon::fuzz
