// Suite files, case folders, and writing files.
#include <limits>

#include "conformance/cases/case_folder.h"
#include "conformance/cases/suite_file.h"
#include "conformance/generators/choices.h"
#include "conformance/generators/suite.h"
#include "conformance/tests/test_files.h"
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"

namespace etalon {
namespace {

using generators::Digests;
using testing::HasSubstr;
using Paths = std::set<std::string>;

std::vector<Case> Samples() {
  std::vector<Case> cases = {AddThenTranspose("a"), InvalidAdd("b"), AddThenTranspose("c")};
  cases[2].tolerance = 0.1;
  cases[2].inputs = {Floats({}, {1.5}), Int32s({0, 2}, {})};
  cases[2].expected.push_back(Floats({1}, {-2}));
  return cases;
}

std::string Export(const std::vector<Case>& cases) {
  std::vector<NamedBytes> files;
  for (const Case& next : cases) AppendCaseFiles(next, files);
  std::string folder = FreshFolder();
  Must(WriteFiles(folder, files));
  return folder;
}

TEST(SuiteFile, KeepsEverything) {
  EXPECT_EQ(Digests(Must(ParseSuite(ToSuite(Samples())))), Digests(Samples()));
}

TEST(SuiteFile, RefusesEveryTruncation) {
  // With its terminator, this name fills the end of the file, so that no padding comes last.
  const std::string file = ToSuite({AddThenTranspose("abc")});
  for (size_t size = 0; size < file.size(); ++size) {
    const std::vector<char> head(file.data(), file.data() + size);
    EXPECT_FALSE(ParseSuite({head.data(), head.size()}).ok()) << size;
  }
}

TEST(SuiteFile, GivesWholeArraysOrAnErrorWhenDamaged) {
  const std::string whole = ToSuite(Samples());
  generators::Choices choices(1);
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::vector<char> file(whole.begin(), whole.end());
    const int32_t at = choices.Below(file.size());
    file[at] = static_cast<char>(choices.Below(256));
    const auto cases = ParseSuite({file.data(), file.size()});
    refused += cases.ok() ? 0 : 1;
    for (const Case& next : cases.value_or(std::vector<Case>())) {
      for (const Array& array : next.expected) {
        ASSERT_EQ(array.size() * ElementBytes(array.type),
                  static_cast<int64_t>(array.bytes.size()));
      }
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(SuiteFile, RefusesArraysThatDoNotFitTheirShapes) {
  for (const Dims& shape : {Dims{7}, Dims{-2, -3}}) {
    Case damaged = AddThenTranspose("damaged");
    damaged.expected[0].shape = shape;
    EXPECT_THAT(ErrorOf(ParseSuite(ToSuite({damaged}))), HasSubstr("damaged: an array's data"))
        << ShapeText(shape);
  }
}

// With an infinite one, any answer would pass.
TEST(SuiteFile, RefusesTolerancesThatNoCaseFolderCouldHave) {
  using Limits = std::numeric_limits<double>;
  for (const double tolerance : {-1.0, Limits::infinity(), Limits::quiet_NaN()}) {
    Case damaged = AddThenTranspose("damaged");
    damaged.tolerance = tolerance;
    EXPECT_THAT(ErrorOf(ParseSuite(ToSuite({damaged}))), HasSubstr("tolerance")) << tolerance;
  }
}

TEST(SuiteFile, RefusesNamesThatWouldLeaveTheExportFolder) {
  for (const char* name : {"", "..", "../up", "/root", "a/b"}) {
    EXPECT_THAT(ErrorOf(ParseSuite(ToSuite({InvalidAdd(name)}))), HasSubstr("needs a name"));
  }
}

TEST(CaseFolder, KeepsEverything) {
  const std::string folder = Export(Samples());
  EXPECT_EQ(Listing(folder + "/a"),
            (Paths{"case.json", "expected0.npy", "input0.npy", "model.tflite"}));
  EXPECT_EQ(Digests(Must(ReadCases(folder))), Digests(Samples()));
  EXPECT_EQ(Digests(Must(ReadCases(folder + "/b/"))), Digests({Samples()[1]}));
}

TEST(CaseFolder, NamesAMissingFileRatherThanSkipTheCase) {
  for (const char* name : {"model.tflite", "case.json", "expected0.npy"}) {
    const std::string folder = Export(Samples());
    std::filesystem::remove(folder + "/a/" + name);
    EXPECT_THAT(ErrorOf(ReadCases(folder)), HasSubstr(name));
  }
}

TEST(CaseFolder, NamesADamagedFile) {
  const NamedBytes damages[] = {{"a/case.json", "{"},
                                {"a/case.json", R"({"refuse": "yes"})"},
                                {"a/case.json", R"({"tolerance": -1})"},
                                {"a/input0.npy", "garbage"}};
  for (const NamedBytes& damage : damages) {
    const std::string folder = Export(Samples());
    Must(WriteFiles(folder, {damage}));
    EXPECT_THAT(ErrorOf(ReadCases(folder)), HasSubstr(damage.path)) << damage.bytes;
  }
}

TEST(ReadCases, RefusesZeroCases) {
  const std::string folder = FreshFolder();
  Must(WriteFiles(folder, {{"empty.suite", ToSuite({})}}));
  EXPECT_THAT(ErrorOf(ReadCases(folder)), HasSubstr("no cases"));
  EXPECT_THAT(ErrorOf(ReadCases(folder + "/empty.suite")), HasSubstr("no cases"));
}

TEST(WriteFiles, CreatesFoldersAndReplacesFiles) {
  const std::string folder = FreshFolder();
  Must(WriteFiles(folder, {{"a/b", "old"}}));
  Must(WriteFiles(folder, {{"a/b", "new"}, {"c", ""}}));
  EXPECT_EQ(Listing(folder), (Paths{"a", "a/b", "c"}));
  EXPECT_EQ(Must(ReadFile(folder + "/a/b")), "new");
}

TEST(WriteFiles, ChangesNothingOnFailure) {
  for (const char* impossible : {"file/child", "folder"}) {
    const std::string folder = FreshFolder();
    Must(WriteFiles(folder, {{"file", "old"}, {"folder/child", ""}}));
    EXPECT_THAT(
        ErrorOf(WriteFiles(folder, {{"new/deep/file", ""}, {"file", "new"}, {impossible, ""}})),
        HasSubstr("cannot"));
    EXPECT_EQ(Listing(folder), (Paths{"file", "folder", "folder/child"}));
    EXPECT_EQ(Must(ReadFile(folder + "/file")), "old");
  }
}

}  // namespace
}  // namespace etalon
