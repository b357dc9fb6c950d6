#include "conformance/shrinking/failure.h"

#include <unistd.h>

#include <cstring>
#include <regex>

#include "absl/strings/str_cat.h"
#include "platforms/child_process.h"

namespace etalon {

std::string Signature(const std::string& failure) {
  static const std::regex summary(R"(SUMMARY: \w+: ([\w-]+))");
  static const std::regex place(R"(\b(kernels|runtime|conformance|fuzz)/[\w/]+\.\w+:\d+)");
  static const std::regex numbers(R"(\[[^\]]*\]|'[^']*'|-?\b(\d[\d.e+-]*|nan|inf)\b| within \S+)");
  if (std::smatch kind, line; std::regex_search(failure, kind, summary)) {
    std::regex_search(failure, line, place);
    return absl::StrCat(kind.str(1), " at ", line.empty() ? "an unknown place" : line.str());
  }
  constexpr size_t kLongest = 300;
  return std::regex_replace(failure.substr(0, std::min(failure.find_first_of(";\n"), kLongest)),
                            numbers, "");
}

std::string Isolated(const std::function<std::string()>& check, std::chrono::milliseconds timeout) {
  const auto child = ChildProcess::Fork([&] {
    const std::string failure = check();
    return write(STDOUT_FILENO, failure.data(), failure.size()) < 0 ? 1 : 0;
  });
  if (!child.ok()) throw std::runtime_error(std::string(child.status().message()));
  const auto exit = (*child)->Finish(std::chrono::steady_clock::now() + timeout);
  if (!exit.ok()) return absl::StrCat("hang: no answer in ", timeout.count(), " ms");
  if (exit->status == 0) return exit->output;
  return absl::StrCat("crash: ", exit->Describe(), "\n", exit->errors);
}

}  // namespace etalon
