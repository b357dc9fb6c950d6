#include "conformance/cases/npy.h"

#include "conformance/generators/choices.h"
#include "conformance/tests/test_files.h"
#include "conformance/tests/test_models.h"
#include "gmock/gmock.h"

namespace etalon {
namespace {

using std::string_literals::operator""s;
using testing::HasSubstr;
using Integers = std::vector<int64_t>;

std::string Npy(const std::string& type, const std::string& shape, const std::string& data,
                const std::string& fortran_order = "False", char version = 1) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + fortran_order +
                             ", 'shape': " + shape + ", }\n";
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return "\x93NUMPY"s + version + '\0' + length + header + data;
}

// From an exact heap block, so that ASan sees any read past the end.
absl::StatusOr<Array> Parse(const std::string& file) {
  const std::vector<char> bytes(file.begin(), file.end());
  return ParseNpy({bytes.data(), bytes.size()});
}

TEST(Npy, ReadsEachHeaderVersion) {
  for (const char version : {1, 2, 3}) {
    const Array array = Must(Parse(Npy("|i1", "(1, 2)", "\x01\xff", "False", version)));
    EXPECT_EQ(array.Kind(), "int8 [1,2]");
    EXPECT_EQ(IntegersOf(array), (Integers{1, -1}));
  }
  EXPECT_THAT(ErrorOf(Parse(Npy("|i1", "()", "a", "False", 4))), HasSubstr("version 4"));
}

TEST(Npy, ReadsBothByteOrders) {
  EXPECT_EQ(IntegersOf(Must(Parse(Npy("<i2", "(2,)", "\1\2\3\4")))), (Integers{0x201, 0x403}));
  EXPECT_EQ(IntegersOf(Must(Parse(Npy(">i2", "(2,)", "\1\2\3\4")))), (Integers{0x102, 0x304}));
  EXPECT_EQ(Must(Parse(Npy(">f4", "(1,)", "\x3f\xc0\0\0"s))).Number(0), 1.5);
  EXPECT_EQ(Must(Parse(Npy(">c8", "(1,)", "abcdefgh"))).bytes, "dcbahgfe");
}

TEST(Npy, ReadsColumnMajorOrder) {
  EXPECT_EQ(Must(Parse(Npy("|u1", "(2, 3)", "adbecf", "True"))).bytes, "abcdef");
  EXPECT_EQ(Must(Parse(Npy("|u1", "(2, 3, 2)", "agciekbhdjfl", "True"))).bytes, "abcdefghijkl");
  EXPECT_EQ(Must(Parse(Npy(">u2", "(2, 2)", "AaCcBbDd", "True"))).bytes, "aAbBcCdD");
}

TEST(Npy, ReadsScalarsAndEmptyArrays) {
  for (const char* order : {"False", "True"}) {
    const Array scalar = Must(Parse(Npy("|u1", "()", "\7", order)));
    EXPECT_EQ(scalar.shape, Dims());
    EXPECT_EQ(IntegersOf(scalar), Integers{7});
    EXPECT_EQ(Must(Parse(Npy("<f4", "(3, 0)", "", order))).Kind(), "float32 [3,0]");
  }
}

TEST(Npy, WritesTheHeaderThatNumpyExpects) {
  const std::string file = ToNpy(Int32s({1}, {1}));
  EXPECT_THAT(file,
              testing::StartsWith(
                  "\x93NUMPY\1\0\x76\0{'descr': '<i4', 'fortran_order': False, 'shape': (1,), }"s));
  EXPECT_EQ(file.substr(126), " \n\1\0\0\0"s);
}

TEST(Npy, ReadsBackEveryType) {
  for (int code = 0; code < 32; ++code) {
    const auto type = static_cast<Type>(code);
    if (!kEveryType.Has(type)) continue;
    const Array array = {type, {2, 1}, "0123456789abcdef"s.substr(0, 2 * ElementBytes(type))};
    const Array copy = Must(Parse(ToNpy(array)));
    EXPECT_EQ(copy.Kind(), array.Kind());
    EXPECT_EQ(copy.bytes, array.bytes);
  }
}

TEST(Npy, RefusesEveryTruncation) {
  for (const char version : {1, 2}) {
    const std::string file = Npy("<i2", "(2,)", "abcd", "False", version);
    for (size_t size = 0; size < file.size(); ++size) {
      EXPECT_FALSE(Parse(file.substr(0, size)).ok()) << size;
    }
  }
}

TEST(Npy, SaysWhatIsWrong) {
  const std::pair<std::string, const char*> files[] = {
      {"1,2,3\n", "not an .npy file"},
      {"PK\3\4", ".npz archive"},
      {Npy("<U1", "(1,)", "abcd"), "is not a tensor type"},
      {Npy("|O", "(1,)", "abcd"), "is not a tensor type"},
      {Npy("<i2", "2", "abcd"), "no shape"},
      {Npy("<i2", "(-2,)", "abcd"), "invalid shape"},
      {Npy("<i2", "(4294967298,)", "abcd"), "invalid shape"},
      {Npy("<i2", "(2,)", "abcde"), "holds 5 bytes of data, but int16 [2] needs 4"},
      {Npy("<i8", "(65536, 65536, 65536, 65536)", ""), "holds 0 bytes"}};
  for (const auto& [file, cause] : files) EXPECT_THAT(ErrorOf(Parse(file)), HasSubstr(cause));
}

TEST(Npy, GivesAWholeArrayOrAnErrorForGarbage) {
  generators::Choices choices(1);
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string file = Npy(">i2", "(2, 3)", "abcdefghijkl", "True");
    for (int left = choices.Between(1, 3); left > 0; --left) {
      const int32_t at = choices.Below(file.size());
      file[at] = static_cast<char>(choices.Below(256));
    }
    const auto array = Parse(file);
    if (array.ok()) {
      ASSERT_EQ(array->size() * ElementBytes(array->type),
                static_cast<int64_t>(array->bytes.size()));
    }
    refused += array.ok() ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace etalon
