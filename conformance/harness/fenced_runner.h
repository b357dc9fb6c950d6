#ifndef CONFORMANCE_HARNESS_FENCED_RUNNER_H_
#define CONFORMANCE_HARNESS_FENCED_RUNNER_H_

#include <cstdint>

#include "conformance/harness/harness.h"
#include "runtime/interpreter.h"

namespace etalon::harness {

bool IsFilledWith(Span<const uint8_t> bytes, uint8_t value);

// Runs each step on copies of its buffers, each with a fence on one side and guard bytes on the
// other, and with its output and scratch poisoned.
class FencedRunner final : public StepRunner {
 public:
  FencedRunner(Platform& platform, bool fence_at_end)
      : platform_(platform), fence_at_end_(fence_at_end) {}

  Status Run(const Step& step) override;

 private:
  Platform& platform_;
  bool fence_at_end_;
};

// Packs each operator's constants once more, between fences.
class FencedPacker final : public LoadObserver {
 public:
  explicit FencedPacker(Platform& platform) : platform_(platform) {}

  bool stayed_inside() const { return stayed_inside_; }

 private:
  void OnNode(int32_t index, const Operator& op, const Node& node, Fate fate) override;

  Platform& platform_;
  bool stayed_inside_ = true;
};

}  // namespace etalon::harness

#endif  // CONFORMANCE_HARNESS_FENCED_RUNNER_H_
