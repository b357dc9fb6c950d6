#include "conformance/cases/suite_file.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "conformance/cases/errors.h"
#include "conformance/cases/suite_generated.h"

namespace etalon {
namespace {

using StoredArrays = flatbuffers::Vector<flatbuffers::Offset<stored::Array>>;

// A name becomes a folder on export, so it must not be able to lead out of one.
bool IsPlainName(absl::string_view name) {
  return !name.empty() && name[0] != '.' && std::all_of(name.begin(), name.end(), [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.';
  });
}

// Records may share bytes, so a small file could otherwise unpack to any size.
class Reader {
 public:
  explicit Reader(size_t file_bytes) : budget_(static_cast<int64_t>(file_bytes)) {}

  bool overran() const { return budget_ < 0; }

  template <typename Container, typename Stored>
  Container Copy(const Stored* stored) {
    if (stored == nullptr) return {};
    budget_ -= stored->size() * sizeof(*stored->data());
    return overran() ? Container() : Container(stored->data(), stored->data() + stored->size());
  }

  absl::StatusOr<std::vector<Array>> Read(const StoredArrays& stored) {
    std::vector<Array> arrays;
    for (const stored::Array* entry : stored) {
      const Array& array =
          arrays.emplace_back(Array{static_cast<Type>(entry->type()), Copy<Dims>(entry->shape()),
                                    Copy<std::string>(entry->data())});
      const int32_t width = ElementBytes(array.type);
      if (width == 0 || array.bytes.size() != static_cast<size_t>(array.size() * width)) {
        return Error("an array's data does not match its type and shape");
      }
    }
    return arrays;
  }

 private:
  int64_t budget_;
};

flatbuffers::Offset<StoredArrays> Write(flatbuffers::FlatBufferBuilder& builder,
                                        const std::vector<Array>& arrays) {
  return builder.CreateVector<flatbuffers::Offset<stored::Array>>(arrays.size(), [&](size_t i) {
    const Array& array = arrays[i];
    const auto shape = builder.CreateVector(array.shape);
    const auto data = builder.CreateVector(AsBytes(array.bytes).data(), array.bytes.size());
    return stored::CreateArray(builder, static_cast<uint8_t>(array.type), shape, data);
  });
}

}  // namespace

bool IsSuite(absl::string_view bytes) {
  return bytes.size() >= 8 && stored::SuiteBufferHasIdentifier(bytes.data());
}

absl::StatusOr<std::vector<Case>> ParseSuite(absl::string_view bytes) {
  if (!IsSuite(bytes)) return Error("it is not a suite file or a case folder");
  flatbuffers::Verifier verifier(AsBytes(bytes).data(), bytes.size(), 64, bytes.size() / 4);
  if (!stored::VerifySuiteBuffer(verifier)) return Error("the suite is truncated or damaged");
  Reader reader(bytes.size());
  std::vector<Case> cases;
  for (const stored::Case* entry : *stored::GetSuite(bytes.data())->cases()) {
    Case& next = cases.emplace_back();
    next.name = reader.Copy<std::string>(entry->name());
    next.subject = reader.Copy<std::string>(entry->subject());
    next.model = reader.Copy<std::string>(entry->model());
    next.choices = reader.Copy<std::string>(entry->choices());
    if (reader.overran()) return Error("the suite is damaged: its cases overlap");
    if (!IsPlainName(next.name)) {
      return Error("case ", cases.size() - 1, " needs a name of letters, digits, '_', '-' and '.'");
    }
    ETALON_ASSIGN(next.inputs, In(next.name, reader.Read(*entry->inputs())));
    ETALON_ASSIGN(next.expected, In(next.name, reader.Read(*entry->expected())));
    next.tolerance = entry->tolerance();
    if (!std::isfinite(next.tolerance) || next.tolerance < 0)
      return Error(next.name, ": the tolerance is negative or not finite");
    next.refuse = entry->refuse();
  }
  return cases;
}

std::string ToSuite(const std::vector<Case>& cases) {
  flatbuffers::FlatBufferBuilder builder;
  const auto list =
      builder.CreateVector<flatbuffers::Offset<stored::Case>>(cases.size(), [&](size_t i) {
        const Case& next = cases[i];
        const auto name = builder.CreateString(next.name);
        const auto subject = builder.CreateString(next.subject);
        const auto model = builder.CreateVector(AsBytes(next.model).data(), next.model.size());
        const auto inputs = Write(builder, next.inputs);
        const auto expected = Write(builder, next.expected);
        const auto choices =
            builder.CreateVector(AsBytes(next.choices).data(), next.choices.size());
        return stored::CreateCase(builder, name, subject, model, inputs, expected, next.tolerance,
                                  next.refuse, choices);
      });
  stored::FinishSuiteBuffer(builder, stored::CreateSuite(builder, list));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace etalon
