#include "examples/runner/runner.h"

#include <cstring>

#include "examples/runner/faulty_add.h"
#include "runtime/interpreter.h"
#include "runtime/operators/list.h"

namespace example {

EtalonStatus RunCase(EtalonCase* job, etalon::Span<uint8_t> arena) {
  // The first that matches is used.
#define EXAMPLE_OPERATOR(Name) &etalon::operators::k##Name,
  const etalon::Operator add = FaultyAdd();
  const etalon::Operator* const operators[] = {&add, ETALON_OPERATORS(EXAMPLE_OPERATOR)};

  static char reason[200];
  job->reason = reason;
  etalon::Interpreter interpreter(operators);
  const etalon::LoadResult loaded =
      interpreter.Load({job->model, job->model_bytes}, arena, etalon::Message(reason));
  if (loaded.outcome == etalon::LoadResult::kArenaTooSmall) return kEtalonNoRoom;
  if (!loaded.ok()) return kEtalonRefused;

  if (static_cast<uint32_t>(interpreter.input_count()) != job->input_count) return kEtalonRefused;
  for (uint32_t i = 0; i < job->input_count; ++i) {
    const EtalonTensor input = EtalonInput(job, i);
    if (static_cast<uint32_t>(interpreter.input(i).info.bytes()) != input.bytes) {
      return kEtalonRefused;
    }
    std::memcpy(interpreter.input(i).data, input.data, input.bytes);
  }
  if (!interpreter.Invoke(etalon::Message(reason))) return kEtalonRefused;

  for (int32_t i = 0; i < interpreter.output_count(); ++i) {
    const auto output = interpreter.output(i);
    EtalonOutput(job, {static_cast<uint32_t>(output.info.type),
                       static_cast<uint32_t>(output.info.shape.rank), output.info.shape.dims,
                       output.data, static_cast<uint32_t>(output.info.bytes())});
  }
  return kEtalonRan;
}

}  // namespace example
