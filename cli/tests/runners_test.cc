// check, export and shrink with a runner on the host.
#include "cli/tests/command_line.h"
#include "conformance/cases/case_folder.h"
#include "conformance/cases/suite_file.h"
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace etalon {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

constexpr char kUnruly[] = "cli/tests/unruly_runner";
constexpr char kExample[] = "examples/runner/host";

class Runner : public CommandLine {
 protected:
  // Cases that pass if the unruly runner gives back their last input, which has every byte in it.
  std::string Orders(const Words& orders, bool refuse = false) const {
    std::vector<int32_t> values(100000);
    for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<int32_t>(i);
    std::vector<Case> cases(orders.size());
    for (size_t i = 0; i < orders.size(); ++i) {
      cases[i].name = absl::StrCat(orders[i], i);
      cases[i].subject = "orders";
      cases[i].model = orders[i];
      cases[i].inputs = {Floats({}, {1}), Int32s({10, 10000}, values)};
      cases[i].expected = {cases[i].inputs[1]};
      cases[i].refuse = refuse;
    }
    return Write(refuse ? "invalid.suite" : "orders.suite", ToSuite(cases));
  }

  static json Report(Words arguments, int status) {
    arguments.insert(arguments.begin(), {"check", "--format=json"});
    const Exit exit = Etalon(arguments);
    EXPECT_EQ(exit.status, status) << exit.errors;
    return json::parse(exit.output);
  }

  static Words Each(const json& report, const char* field) {
    Words values;
    for (const json& result : report.at("results")) values.push_back(result.value(field, ""));
    return values;
  }

  // Seven int8 values through RELU, ADD and RELU.
  std::string ModelWithAnOddAdd() const {
    GraphBuilder builder;
    const int32_t input = builder.Input(Type::kInt8, {7});
    builder.Quantize(input, 0.5, -100);
    const int32_t positive = builder.Apply(operators::kRelu, {input});
    const int32_t sum = builder.Apply(operators::kAdd, {positive, positive});
    return Write("net.tflite", builder.Model({builder.Apply(operators::kRelu, {sum})}));
  }
};

TEST_F(Runner, IsChargedOnlyForTheCasesThatBringItDown) {
  const json report = Report(
      {Orders({"crash", "echo", "exit", "echo", "hang", "echo", "garbage", "echo", "unknown_status",
               "echo", "close", "echo", "babble", "echo", "short", "chatter", "echo"}),
       "--runner", kUnruly, "--timeout=2"},
      1);
  EXPECT_THAT(Each(report, "reason"),
              testing::ElementsAre("Aborted (it logged: last words)", "", "exit status 3", "",
                                   "hang: no answer in 2 s", "", HasSubstr("garbled reply"), "",
                                   "garbled reply: its status 7 is unknown", "",
                                   "it closed its standard streams", "", HasSubstr("hang"), "",
                                   HasSubstr("has 399999 bytes"), "", ""));
  EXPECT_EQ(report.at("targets").at(0).at("verdicts").at("crashed"), 7);
  EXPECT_EQ(report.at("passed"), 9);
}

TEST_F(Runner, MayDeclineAValidModelButNotCallItInvalid) {
  const json report =
      Report({Orders({"echo", "unsupported", "no_room", "refuse"}), "--runner", kUnruly}, 1);
  EXPECT_EQ(Each(report, "verdict"), (Words{"exact", "unsupported", "skipped", "wrong"}));
  EXPECT_EQ(Each(report, "status"), (Words{"passed", "skipped", "skipped", "failed"}));
}

TEST_F(Runner, MustNotRunAnInvalidModel) {
  const json report =
      Report({Orders({"echo", "unsupported", "refuse"}, true), "--runner", kUnruly}, 1);
  EXPECT_EQ(Each(report, "verdict"), (Words{"accepted", "exact", "exact"}));
}

TEST_F(Runner, FailsOnTheVerdictsChosen) {
  const std::string suite = Orders({"echo", "unsupported"});
  Succeed({"check", suite, "--runner", kUnruly});
  EXPECT_EQ(Etalon({"check", suite, "--runner", kUnruly, "--fail-on=unsupported"}).status, 1);
  Succeed({"check", Orders({"echo", "exit"}), "--runner", kUnruly, "--fail-on=wrong,accepted"});
}

TEST_F(Runner, ThatRunsNothingDoesNotPass) {
  EXPECT_THAT(Refuse({"check", Orders({"unsupported"}), Orders({"unsupported"}, true), "--runner",
                      kUnruly}),
              HasSubstr("no case could run on unruly: unsupported: as ordered"));
}

TEST_F(Runner, ThatDoesNotSpeakTheProtocolIsRefused) {
  EXPECT_THAT(Refuse({"check", "--runner", "./absent"}),
              AllOf(HasSubstr("did not start: exit status 127"), HasSubstr("No such file")));
  EXPECT_THAT(Refuse({"check", "--runner", "cat", "--resume", Path("journal")}),
              HasSubstr("echoes"));
  EXPECT_THAT(Refuse({"check", "--serial", Write("file", "")}), HasSubstr("not a serial device"));
}

TEST_F(Runner, ResumesWithoutRepeatingWhatItHasRun) {
  // It starts only while the ticket is there.
  const std::string once = absl::StrCat("rm ", Path("ticket"), " && exec ", kUnruly);
  const Words arguments = {Orders({"echo", "exit", "chatter"}), "--runner", once, "--resume",
                           Path("journal")};
  Write("ticket", "");
  EXPECT_EQ(Each(Report(arguments, 1), "verdict"), (Words{"exact", "crashed", "skipped"}));
  Write("ticket", "");
  EXPECT_EQ(Each(Report(arguments, 1), "verdict"), (Words{"exact", "crashed", "exact"}));
  EXPECT_FALSE(std::filesystem::exists(Path("journal")));
}

TEST_F(Runner, LeavesAloneAFileThatIsNoJournal) {
  EXPECT_THAT(Refuse({"check", "--runner", kUnruly, "--resume", Write("notes", "mine")}),
              HasSubstr("not a file of --resume"));
  EXPECT_EQ(Must(ReadFile(Path("notes"))), "mine");
}

TEST_F(Runner, HasKnownFailuresWaivedAndStaleWaiversReported) {
  Words arguments = {"check",
                     Orders({"echo", "exit"}),
                     "--runner",
                     kUnruly,
                     "--waivers",
                     Write("known.json", R"([{"reason": "old", "when": "case=echo*"},
                       {"reason": "known", "when": ["type=int8", "case=exit* verdict=crashed"]}])")};
  EXPECT_THAT(Succeed(arguments),
              AllOf(HasSubstr("1 waived: known\n"), HasSubstr("STALE waiver on unruly: old"),
                    EndsWith("\n1 passed, 0 failed, 1 waived\n")));
  arguments.emplace_back("--fail-on=stale");
  EXPECT_EQ(Etalon(arguments).status, 1);
  Write("known.json", R"([{"reason": "", "when": "case=a"}, {"reason": "", "when": "tpye=int8"}])");
  EXPECT_THAT(Refuse(arguments),
              HasSubstr("known.json: waiver 2: no case has a fact named 'tpye'"));
}

TEST_F(Runner, HasTheExamplesFaultFoundAsOneCauseAndShrunk) {
  const json report = Report({"--runner", kExample, "--operator=add"}, 1);
  const json& causes = report.at("targets").at(0).at("causes");
  ASSERT_EQ(causes.size(), 1U);
  EXPECT_THAT(causes[0].at("shared").get<Words>(),
              testing::UnorderedElementsAre("type=int8", "!broadcasts", "output.elements%4!=0"));
  EXPECT_GT(report.at("targets").at(0).at("verdicts").at("rounding"), 0);

  const std::string largest = causes[0].at("cases").back();
  Succeed({"shrink", largest, "--runner", kExample, "--output-dir", Path("out")});
  const std::string shrunk = Path("out/" + largest + "_shrunk");
  EXPECT_LT(Must(ReadCaseFolder(shrunk)).expected[0].size(), 4);
  EXPECT_EQ(Etalon({"check", shrunk, "--runner", kExample}).status, 1);
  Succeed({"check", shrunk});
}

TEST_F(Runner, HasNothingShrunkThatDoesNotFail) {
  const std::string name = Report({"--filter=relu_*_0001*"}, 0).at("results").at(0).at("name");
  EXPECT_THAT(Refuse({"shrink", name, "--output-dir", Path("out")}), HasSubstr("does not fail"));
  EXPECT_THAT(
      Refuse({"shrink", Orders({"exit"}), "--runner", kUnruly, "--output-dir", Path("out")}),
      HasSubstr("does not say how it was generated"));
}

TEST_F(Runner, HasTheFirstLayerNamedWhereItDepartsFromAModel) {
  const std::string model = ModelWithAnOddAdd();
  const std::string input = Write("input.bin", std::string(7, '\xB0'));
  const Exit exit = Etalon({"check", model, "--input", input, "--runner", kExample});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.output,
              AllOf(HasSubstr("at layer 1 (ADD), wrong: output 0 at [4] is -80, expected -60"),
                    HasSubstr("--input " + input), EndsWith("2 passed, 1 failed\n")));
  Succeed({"export", model, "--input", input, "--output-dir", Path("out")});
  EXPECT_EQ(IntegersOf(Must(ReadCaseFolder(Path("out/net_layer002_relu"))).inputs[0]),
            std::vector<int64_t>(7, -60));
}

TEST_F(Runner, StandsBesideOthersInEveryReport) {
  Etalon({"check", "--operator=ADD", "--type=int8", "--valid-only", "--target=host", "--runner",
          kExample, "--runner", kExample, "--jobs=2", "--report", Path("out/report.html"),
          "--report", Path("out/report.xml")});
  EXPECT_THAT(
      Must(ReadFile(Path("out/report.html"))),
      AllOf(HasSubstr("<kbd>C</kbd>example 2"), HasSubstr("<svg"), HasSubstr("ADD activation="),
            Not(HasSubstr("<script")), Not(HasSubstr("http"))));
  EXPECT_THAT(Must(ReadFile(Path("out/report.xml"))), HasSubstr(R"(<failure type="wrong")"));
  EXPECT_THAT(Refuse({"check", "--report", Path("report.pdf")}), HasSubstr("ends in"));
}

TEST_F(Runner, GetsOnlyTheCasesSelected) {
  const json report = Report({"--operator=ADD,MUL", "--type=int16", "--max-bytes=1k"}, 0);
  EXPECT_THAT(Each(report, "type"), testing::Each("int16"));
  EXPECT_THAT(Each(report, "operator"), testing::Each(testing::AnyOf("ADD", "MUL")));
  EXPECT_LT(report.at("passed"), Report({"--operator=ADD,MUL", "--type=int16"}, 0).at("passed"));
  EXPECT_THAT(Refuse({"check", "--operator=CONV"}), HasSubstr("CONV_2D"));
}

// The rest of ten minutes is for the line's pauses and the kernels.
TEST_F(Runner, TakesTheShortSuiteInUnderSevenMinutesOfA115200BaudLine) {
  const json report =
      Report({"--short", "--fail-on=none", "--runner",
              absl::StrCat("tee ", Path("sent"), " | ", kExample, " | tee ", Path("received"))},
             0);
  const Words operators = Each(report, "operator");
  EXPECT_GE(std::set<std::string>(operators.begin(), operators.end()).size(), 33U);
  const size_t bytes =
      Must(ReadFile(Path("sent"))).size() + Must(ReadFile(Path("received"))).size();
  EXPECT_LT(bytes * 10 / 115200, 7U * 60);
}

}  // namespace
}  // namespace etalon
