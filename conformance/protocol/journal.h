// Results kept in a file as they arrive, so that a run that is cut short can go on from there.

#ifndef CONFORMANCE_PROTOCOL_JOURNAL_H_
#define CONFORMANCE_PROTOCOL_JOURNAL_H_

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "conformance/protocol/messages.h"
#include "platforms/child_process.h"

namespace etalon::protocol {

class Journal {
 public:
  // Creates the file if need be, and refuses one that is not a journal.
  static absl::StatusOr<std::unique_ptr<Journal>> Open(const std::string& path);

  // Removes the file if it has no results.
  ~Journal();

  size_t earlier_results() const { return earlier_.size(); }

  // `request` is whatever decides the result: the runner and the case.
  std::optional<Result> Find(const std::string& request) const;
  absl::Status Add(const std::string& request, const Result& result);

 private:
  std::string path_;
  Descriptor file_;
  bool is_empty_ = false;
  std::map<uint64_t, Result> earlier_;
  std::mutex mutex_;
};

}  // namespace etalon::protocol

#endif  // CONFORMANCE_PROTOCOL_JOURNAL_H_
