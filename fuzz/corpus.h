// A corpus has a folder of inputs for each fuzzer. libFuzzer names them by their content, so any
// two corpora merge by copying files, and one that is cut short loses nothing but new inputs.
#ifndef FUZZ_CORPUS_H_
#define FUZZ_CORPUS_H_

#include <filesystem>
#include <string>
#include <vector>

namespace etalon::fuzz {

// In order of name; none if the folder does not exist.
std::vector<std::filesystem::path> InputsIn(const std::filesystem::path& folder);

// Adds the inputs that `to` lacks.
void CopyInputs(const std::filesystem::path& from, const std::filesystem::path& to);

// Replaces the `examined` inputs of `folder` by those in `kept`. Others came later, and stay.
void KeepOnly(const std::filesystem::path& kept, const std::vector<std::filesystem::path>& examined,
              const std::filesystem::path& folder);

}  // namespace etalon::fuzz

#endif  // FUZZ_CORPUS_H_
