#define ETALON_RUNNER_STDIO

#include "examples/runner/runner.h"

int main() {
  alignas(64) static uint8_t arena[64 << 20];
  EtalonServeStdio("example", [](EtalonCase* job) { return example::RunCase(job, arena); });
}
