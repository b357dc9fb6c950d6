#include "kernels/batch_space.h"

#include "runtime/operators/indices.h"
#include "runtime/operators/list.h"

namespace etalon::operators {
namespace {

template <auto kPlan>
Status PlanWithBlocks(const TensorInfo& input, const Indices* lists, TensorInfo& output,
                      BatchSpacePlan& plan, Target target) {
  return kPlan(input, lists[0], lists[1], output, plan, target);
}

using ToSpace = IndexedMovement<BatchSpacePlan, PlanWithBlocks<PlanBatchToSpace>, RunBatchSpace>;
using ToBatch = IndexedMovement<BatchSpacePlan, PlanWithBlocks<PlanSpaceToBatch>, RunBatchSpace>;

}  // namespace

const Operator kBatchToSpaceNd = {"BATCH_TO_SPACE_ND", 37,          kEveryType, 3, 3, 0,
                                  ToSpace::Lower,      ToSpace::Run};
const Operator kSpaceToBatchNd = {"SPACE_TO_BATCH_ND", 38,          kEveryType, 3, 3, 0,
                                  ToBatch::Lower,      ToBatch::Run};

}  // namespace etalon::operators
