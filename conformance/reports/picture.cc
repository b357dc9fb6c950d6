#include "conformance/reports/picture.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_format.h"
#include "conformance/checking/judge.h"
#include "kernels/core/numbers.h"

namespace etalon {

std::string Picture(const Verdict::Difference& difference) {
  enum Shade : uint8_t { kSame, kNear, kFar };
  constexpr const char* kClasses[] = {"exact", "rounding", "wrong"};
  const auto& [expected, actual, tolerance] = difference;
  const auto longer = std::find_if(expected.shape.rbegin(), expected.shape.rend(),
                                   [](int32_t size) { return size > 1; });
  const int64_t columns = longer == expected.shape.rend() ? 1 : *longer;
  const int64_t rows = expected.size() / columns;
  // A cell stands for a block of elements, and shows the worst of them.
  const int64_t block_width = DivideUp<int64_t>(columns, 96);
  const int64_t block_height = DivideUp<int64_t>(rows, 48);
  const int64_t width = DivideUp(columns, block_width);
  const int64_t height = DivideUp(rows, block_height);
  std::vector<Shade> cells(width * height);
  for (int64_t i = 0; i < rows * columns; ++i) {
    const Shade shade =
        Agree(expected, actual, i, 0)                                                    ? kSame
        : Agree(expected, actual, i, IsFloat(expected.type) ? tolerance : tolerance + 1) ? kNear
                                                                                         : kFar;
    Shade& cell = cells[i / columns / block_height * width + i % columns / block_width];
    cell = std::max(cell, shade);
  }
  // Each run of cells is a stroke, whose dashes are the cells.
  std::string paths[3];
  for (int64_t start = 0, end = 0; start < width * height; start = end) {
    for (++end; end % width != 0 && cells[end] == cells[start];) ++end;
    absl::StrAppendFormat(&paths[cells[start]], "M%d %d.5h%d", start % width, start / width,
                          end - start);
  }
  const int64_t pixels = std::clamp<int64_t>(std::min(576 / width, 288 / height), 6, 24);
  std::string figure = absl::StrFormat(
      R"(<figure><svg role="img" aria-label="Where the output differs" width="%d" viewBox="0 0 %d %d">)",
      pixels * width, width, height);
  for (const Shade shade : {kSame, kNear, kFar}) {
    absl::StrAppendFormat(&figure, R"(<path class="%s" d="%s"/>)", kClasses[shade], paths[shade]);
  }
  absl::StrAppendFormat(
      &figure,
      "</svg><figcaption>%s as %d × %d%s: <i class=exact></i>same <i class=rounding></i>%s "
      "<i class=wrong></i>further</figcaption></figure>",
      expected.Kind(), rows, columns,
      block_width * block_height > 1
          ? absl::StrFormat(", in cells of %d × %d", block_height, block_width)
          : "",
      IsFloat(expected.type) ? "within the bound" : "one step");
  return figure;
}

}  // namespace etalon
