// What frames carry: a case one way, and its result the other.

#ifndef CONFORMANCE_PROTOCOL_MESSAGES_H_
#define CONFORMANCE_PROTOCOL_MESSAGES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conformance/cases/array.h"
#include "conformance/protocol/etalon_runner.h"

namespace etalon::protocol {

struct Result {
  EtalonStatus status = kEtalonRan;
  std::string reason = {};
  std::vector<Array> outputs = {};
};

std::string CaseMessage(const std::string& model, const std::vector<Array>& inputs);
std::string ResultMessage(const Result& result);
absl::StatusOr<Result> ParseResult(absl::string_view message);

}  // namespace etalon::protocol

#endif  // CONFORMANCE_PROTOCOL_MESSAGES_H_
