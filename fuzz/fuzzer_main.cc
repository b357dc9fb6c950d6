// Every fuzzer in one libFuzzer program.
//   fuzzer --NAME [libFuzzer's flags, corpus folders or inputs]
//   fuzzer --NAME --save INPUT FINDINGS  shrinks an input that fails, and saves it under FINDINGS
#include <sanitizer/common_interface_defs.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "conformance/cases/files.h"
#include "conformance/generators/choices.h"
#include "conformance/shrinking/failure.h"
#include "fuzz/finding.h"
#include "fuzz/fuzzers.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace etalon::fuzz {
namespace {

const Fuzzer* chosen = nullptr;

int Save(const std::string& path, const std::string& findings) {
  const absl::StatusOr<std::string> input = ReadFile(path);
  if (!input.ok()) return Announce(input.status()), 2;
  // Started now, one symbolizer serves every copy of this process.
  char place[256];
  __sanitizer_symbolize_pc(__builtin_return_address(0), "%s", place, sizeof(place));
  const auto failure_of = [](const Specimen& specimen) {
    return Isolated([&] { return chosen->check(specimen.input); }, kMostTimePerInput);
  };
  const std::string failure = failure_of({*input});
  if (failure.empty()) return 1;
  Announce(SaveFinding({*chosen, *input, failure, "--target host"}, findings, failure_of));
  return 0;
}

void Initialize(int& count, char** arguments) {
  if (const char* const folder = std::getenv("BUILD_WORKING_DIRECTORY")) {
    std::filesystem::current_path(folder);
    unsetenv("BUILD_WORKING_DIRECTORY");
  }
  // libFuzzer keeps flags with two dashes when it starts copies of itself.
  for (const Fuzzer& fuzzer : Fuzzers()) {
    if (count > 1 && arguments[1] == "--" + fuzzer.name) chosen = &fuzzer;
  }
  if (chosen == nullptr) {
    std::cerr << "usage: fuzzer --NAME [libFuzzer's arguments], where NAME is one of:\n";
    for (const Fuzzer& fuzzer : Fuzzers()) std::cerr << "  " << fuzzer.name << "\n";
    std::_Exit(2);
  }
  if (count == 5 && std::strcmp(arguments[2], "--save") == 0)
    std::_Exit(Save(arguments[3], arguments[4]));
}

size_t Mutate(uint8_t* data, size_t size, size_t most, uint32_t seed) {
  generators::Choices choices(seed);
  if (size < sizeof(int32_t) || choices.OneIn(40)) {
    return chosen->sample(seed).copy(reinterpret_cast<char*>(data), most);
  }
  if (choices.Flip()) return LLVMFuzzerMutate(data, size, most);
  // Sizes, indices, offsets and choices are all words.
  const int32_t word = choices.Flip() ? choices.Between(-1, 40)
                       : choices.Flip()
                           ? choices.Between(INT32_MIN, INT32_MAX)
                           : choices.Pick({INT32_MAX, INT32_MIN, 1 << 16, 1 << 24, 1 << 30});
  std::memcpy(data + sizeof(word) * choices.Below(size / sizeof(word)), &word, sizeof(word));
  return size;
}

}  // namespace
}  // namespace etalon::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  etalon::fuzz::Initialize(*count, *arguments);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, uint32_t seed) {
  return etalon::fuzz::Mutate(data, size, most, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string failure = etalon::fuzz::chosen->check({data, data + size});
  if (failure.empty()) return 0;
  std::cerr << "FAILED: " << failure << "\n";
  std::abort();
}
