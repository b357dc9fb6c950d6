#include "kernels/loops/select.h"

namespace etalon {

bool RunsNatively(Target target) {
  return WithLoops(target, [](auto loops) { return loops.kTarget; }) == target;
}

Target NativeTarget() {
  const Target best = RunsNatively(Target::kX86Avx512) ? Target::kX86Avx512 : Target::kX86Avx2;
  return WithLoops(best, [](auto loops) { return loops.kTarget; });
}

}  // namespace etalon
