// Cases from choices. Seeded choices make vectors, a fuzzer's bytes make fuzz cases, and simpler
// choices make a shrunk case.
#ifndef CONFORMANCE_GENERATORS_SUBJECTS_H_
#define CONFORMANCE_GENERATORS_SUBJECTS_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "conformance/cases/case.h"
#include "conformance/generators/draft.h"

namespace etalon::generators {

// An operator, or whole graphs.
struct Subject {
  // In lower case, as in the names of cases.
  std::string Stem() const;

  const char* name;
  const Generator& generator;
};

Span<const Subject> Subjects();
// Null if there is none of that name.
const Subject* FindSubject(absl::string_view name);

// The first choice of every case.
enum Style : uint32_t {
  kAsDrawn,    // Valid, or with one of the faults that its generator knows.
  kDistorted,  // Valid, and then distorted one or more times.
  kStyles,
};

// Its name is its stem, the type of its first input, `number` and any fault. It is an error if the
// reference strays from float64 arithmetic, or accepts a case that was made invalid. A distorted
// case may be unjudged.
absl::StatusOr<Case> GenerateCase(const Subject& subject, Choices& choices, int32_t number = 0);

// Such a case may be valid only because Etalon is lenient, which another runtime need not be.
bool IsDistorted(const Case& generated);

// Has the reference settle what is expected of a model and its inputs. The case stays unjudged if
// its tensors are too large to do so quickly, or if it has inexact floats: their bounds hold only
// for the data that generators draw.
void Adjudicate(Case& unjudged);

}  // namespace etalon::generators

#endif  // CONFORMANCE_GENERATORS_SUBJECTS_H_
