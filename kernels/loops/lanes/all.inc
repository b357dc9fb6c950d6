// In the order in which they build on each other.
// clang-format off
#include "kernels/loops/lanes/arithmetic.inc"
#include "kernels/loops/lanes/binary.inc"
#include "kernels/loops/lanes/unary.inc"
#include "kernels/loops/lanes/softmax.inc"
#include "kernels/loops/lanes/float_sums.inc"
// clang-format on
