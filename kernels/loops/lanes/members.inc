// The loops that lanes/*.inc define once, for every instruction set that supplies the vocabulary
// listed in portable/lanes.cc.

// The parameters are an Activation.
static RowLoop SubtractFloats;
static RowLoop MultiplyFloats;
static RowLoop SquareFloatDifferences;
// A QuantizedProduct that fits lanes.
template <typename T>
static RowLoop MultiplyQuantized;
template <typename T>
static RowLoop SquareQuantizedDifferences;

// An Activation.
static UnaryLoop ClampFloats;
// No parameters.
static UnaryLoop LogisticFloats;
static UnaryLoop TanhFloats;
static UnaryLoop InverseRootFloats;
// An AffineMap.
template <typename T>
static UnaryLoop QuantizeFloats;
template <typename T>
static UnaryLoop DequantizeToFloats;
// A Rescaling that fits lanes.
template <typename From, typename To>
static UnaryLoop Rescale;
// A Sigmoid.
static UnaryLoop InterpolateSigmoid;

// One row each. The parameters are beta; 256 exponentials in Q0.31; and a Multiplier.
static UnaryLoop SoftmaxFloats;
template <typename To>
static UnaryLoop SoftmaxInt8;
static UnaryLoop SoftmaxInt16;

// As AccumulateLines and SumEachLine, but they touch nothing past the last sum.
static void AccumulateFloatLines(const Lines& lines, float* sums);
static void SumEachFloatLine(const Lines& lines, float* sums);
static void DivideFloats(float* sums, int32_t count, float divisor);
static void ConvolveFloatWindows(const Windows& windows);
