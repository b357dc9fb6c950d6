#include "fuzz/corpus.h"

#include <algorithm>

namespace etalon::fuzz {

namespace fs = std::filesystem;

std::vector<fs::path> InputsIn(const fs::path& folder) {
  std::vector<fs::path> inputs;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.is_regular_file(absent)) inputs.push_back(entry.path());
  }
  std::sort(inputs.begin(), inputs.end());
  return inputs;
}

void CopyInputs(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const fs::path& input : InputsIn(from)) {
    fs::copy_file(input, to / input.filename(), fs::copy_options::skip_existing);
  }
}

void KeepOnly(const fs::path& kept, const std::vector<fs::path>& examined, const fs::path& folder) {
  CopyInputs(kept, folder);
  for (const fs::path& input : examined) {
    if (!fs::exists(kept / input.filename())) fs::remove(input);
  }
}

}  // namespace etalon::fuzz
