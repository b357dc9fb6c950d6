#include "conformance/cases/npy.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "conformance/cases/errors.h"
#include "kernels/core/numbers.h"

namespace etalon {
namespace {

constexpr absl::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxNumpyRank = 64;

// NumPy saves bfloat16 as two opaque bytes.
constexpr std::pair<Type, absl::string_view> kDescriptions[] = {
    {Type::kFloat32, "f4"},  {Type::kFloat16, "f2"},  {Type::kFloat64, "f8"}, {Type::kInt8, "i1"},
    {Type::kInt16, "i2"},    {Type::kInt32, "i4"},    {Type::kInt64, "i8"},   {Type::kUint8, "u1"},
    {Type::kUint16, "u2"},   {Type::kUint32, "u4"},   {Type::kUint64, "u8"},  {Type::kBool, "b1"},
    {Type::kBfloat16, "V2"}, {Type::kComplex64, "c8"}};

// The text from the value of `key` in the header's Python dictionary onwards.
absl::string_view ValueOf(absl::string_view header, absl::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  return colon == header.npos ? "" : absl::StripLeadingAsciiWhitespace(header.substr(colon + 1));
}

absl::StatusOr<Dims> ParseShape(absl::string_view text) {
  const size_t close = text.find(')');
  if (!absl::StartsWith(text, "(") || close == text.npos) return Error("its header has no shape");
  Dims shape;
  for (const absl::string_view part :
       absl::StrSplit(text.substr(1, close - 1), ',', absl::SkipWhitespace())) {
    // Python 2 wrote an L after long integers.
    if (!absl::SimpleAtoi(absl::StripSuffix(part, "L"), &shape.emplace_back()) ||
        shape.back() < 0 || shape.size() > kMaxNumpyRank) {
      return Error("its header has an invalid shape");
    }
  }
  return shape;
}

// From column-major order.
std::string ToRowMajor(const Array& array) {
  const int32_t width = ElementBytes(array.type);
  std::vector<int64_t> strides = {width};
  for (const int32_t size : array.shape) strides.push_back(strides.back() * size);
  std::string bytes;
  Dims position(array.shape.size());
  for (int64_t offset = 0; bytes.size() < array.bytes.size();) {
    bytes.append(array.bytes, offset, width);
    for (size_t axis = position.size(); axis-- > 0;) {
      offset += strides[axis];
      if (++position[axis] < array.shape[axis]) break;
      position[axis] = 0;
      offset -= strides[axis + 1];
    }
  }
  return bytes;
}

}  // namespace

bool IsNpy(absl::string_view bytes) { return absl::StartsWith(bytes, kMagic); }

absl::StatusOr<Array> ParseNpy(absl::string_view bytes) {
  if (absl::StartsWith(bytes, "PK"))
    return Error("it is an .npz archive; save one array with numpy.save");
  if (!absl::ConsumePrefix(&bytes, kMagic)) return Error("it is not an .npy file");
  if (bytes.size() < 6) return Error("it is truncated");
  const int version = static_cast<uint8_t>(bytes[0]);
  if (version < 1 || version > 3) return Error("its .npy version ", version, " is unknown");
  const size_t length =
      version == 1 ? LoadUnaligned<uint16_t>(&bytes[2]) : LoadUnaligned<uint32_t>(&bytes[2]);
  bytes.remove_prefix(version == 1 ? 4 : 6);
  if (length > bytes.size()) return Error("it is truncated");
  const absl::string_view header = bytes.substr(0, length);
  bytes.remove_prefix(length);

  // Such as '<f4', with the quotes.
  const absl::string_view description = ValueOf(header, "descr").substr(0, 5);
  const auto* const known =
      std::find_if(std::begin(kDescriptions), std::end(kDescriptions), [&](const auto& entry) {
        return description.size() == 5 && description[0] == description[4] &&
               description.substr(2, 2) == entry.second;
      });
  if (known == std::end(kDescriptions)) {
    return Error("its element type ", absl::CHexEscape(description), " is not a tensor type");
  }
  Array array = {known->first};
  ETALON_ASSIGN(array.shape, ParseShape(ValueOf(header, "shape")));
  const int32_t width = ElementBytes(array.type);
  if (bytes.size() != static_cast<size_t>(array.size() * width)) {
    return Error("it holds ", bytes.size(), " bytes of data, but ", array.Kind(), " needs ",
                 array.size() * width);
  }
  array.bytes = std::string(bytes);
  if (description[1] == '>') {
    const int32_t unit = array.type == Type::kComplex64 ? 4 : width;
    for (auto at = array.bytes.begin(); at != array.bytes.end(); at += unit)
      std::reverse(at, at + unit);
  }
  if (absl::StartsWith(ValueOf(header, "fortran_order"), "True") && array.size() > 0) {
    array.bytes = ToRowMajor(array);
  }
  return array;
}

std::string ToNpy(const Array& array) {
  absl::string_view description;
  for (const auto& [type, text] : kDescriptions) {
    if (type == array.type) description = text;
  }
  std::string header =
      absl::StrCat("{'descr': '", ElementBytes(array.type) == 1 ? "|" : "<", description,
                   "', 'fortran_order': False, 'shape': (", absl::StrJoin(array.shape, ", "),
                   array.shape.size() == 1 ? "," : "", "), }");
  constexpr size_t kPreambleBytes = kMagic.size() + 4;
  header.resize(RoundUp(kPreambleBytes + header.size() + 1, 64) - kPreambleBytes - 1, ' ');
  header += '\n';
  const char preamble[] = {1, 0, static_cast<char>(header.size()),
                           static_cast<char>(header.size() >> 8)};
  return absl::StrCat(kMagic, absl::string_view(preamble, 4), header, array.bytes);
}

}  // namespace etalon
