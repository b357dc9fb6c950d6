// What the kernels and the runtime ask of the firmware that links them, from objdump's listings.
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"

namespace etalon {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// FlatBuffers compares identifiers with strncmp. Not all of __aeabi_ is allowed: that prefix also
// covers atexit and unwinding.
constexpr char kAllowedSymbols[] =
    "mem(chr|cmp|cpy|move|set)|strlen|strncmp|__aeabi_mem(clr|cpy|move|set)[48]?|"
    "__aeabi_(u?idiv|u?idivmod|u?ldivmod|lmul|llsl|llsr|lasr|u?lcmp)|"
    "__aeabi_[df](add|r?sub|mul|div|neg|cmp(eq|lt|le|ge|gt|un))|"
    "__aeabi_([df]2(u?[il]z|[df])|u?[il]2[df])|__(clz|ctz|popcount)[sd]i2";

struct Listing {
  std::set<std::string> defined;
  std::set<std::string> forbidden;  // Needed from elsewhere, and not allowed.
  std::set<std::string> writable_sections;
};

Listing ReadListing(const std::string& name) {
  Listing listing;
  std::set<std::string> undefined;
  std::ifstream file("runtime/tests/" + name + ".txt");
  for (std::string line; std::getline(file, line);) {
    const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
    std::istringstream stream(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (has("*UND*")) {
      undefined.insert(words.back());
    } else if (has("*COM*")) {
      listing.writable_sections.insert("common " + words.back());
    } else if (has("\t")) {
      // A symbol: address, "l" if it is local, flags, section, tab, size, name.
      if (words[1] != "l") listing.defined.insert(words.back());
    } else if (has(" ALLOC") && !has("READONLY") && words[2] != "00000000") {
      // A section: number, name, size, and so on.
      listing.writable_sections.insert(words[1]);
    }
  }
  const auto is_allowed =
      testing::Matches(testing::MatchesRegex(std::string("(") + kAllowedSymbols + ")"));
  for (const std::string& symbol : undefined) {
    if (listing.defined.count(symbol) == 0 && !is_allowed(symbol)) listing.forbidden.insert(symbol);
  }
  return listing;
}

class Freestanding : public testing::TestWithParam<std::string> {};

TEST_P(Freestanding, LibrariesNeedOnlyMemoryAndArithmeticFunctions) {
  const Listing listing = ReadListing("product_" + GetParam());
  ASSERT_THAT(listing.defined, Contains(HasSubstr("Interpreter4Load")));
  ASSERT_THAT(listing.defined, Contains(HasSubstr("RunBatchMatMul")));
  EXPECT_THAT(listing.forbidden, IsEmpty());
}

// Global constructors are listed in .init_array, which is writable.
TEST_P(Freestanding, LibrariesHaveNoConstructorsOrWritableData) {
  const Listing listing = ReadListing("product_" + GetParam());
  ASSERT_FALSE(listing.defined.empty());
  EXPECT_THAT(listing.writable_sections, IsEmpty());
}

TEST_P(Freestanding, EachOffenceIsNoticed) {
  const Listing listing = ReadListing("offender_" + GetParam());
  for (const char* symbol : {"malloc", "_Znwj", "__throw_out_of_range", "puts"}) {
    EXPECT_THAT(listing.forbidden, Contains(HasSubstr(symbol)));
  }
  for (const char* section : {".bss", ".data", ".init_array"}) {
    EXPECT_THAT(listing.writable_sections, Contains(StartsWith(section)));
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, Freestanding,
                         testing::Values("cortex_m0plus", "cortex_m4_gcc", "cortex_m55"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace etalon
