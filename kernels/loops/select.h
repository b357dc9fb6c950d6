// The loops of the folder that the build chose.
#ifndef KERNELS_LOOPS_SELECT_H_
#define KERNELS_LOOPS_SELECT_H_

#include "kernels/core/target.h"
#include "kernels/loops/instruction_set.h"
#include "kernels/loops/portable/loops.h"

#if defined(ETALON_X86_LOOPS)
#include "kernels/loops/x86/loops.h"
#elif defined(ETALON_HELIUM_LOOPS)
#include "kernels/loops/helium/loops.h"
#elif defined(ETALON_DSP_LOOPS)
#include "kernels/loops/dsp/loops.h"
#endif

namespace etalon {

// Returns use(Loops()) for the loops that serve `target` here.
template <typename Use>
[[gnu::always_inline]] inline auto WithLoops([[maybe_unused]] Target target, Use use) {
#if defined(ETALON_X86_LOOPS)
  if (target == Target::kX86Avx512 && HasAvx512()) return use(N_AVX3_DL::Loops());
  if (target == Target::kX86Avx2 && HasAvx2()) return use(N_AVX2::Loops());
  return use(PortableLoops());
#elif defined(ETALON_HELIUM_LOOPS)
  return use(helium::Loops());
#elif defined(ETALON_DSP_LOOPS)
  return use(DspLoops());
#else
  return use(PortableLoops());
#endif
}

}  // namespace etalon

#endif  // KERNELS_LOOPS_SELECT_H_
