// A runner in C, whose behaviour is the text that stands in place of a case's model.
#define ETALON_RUNNER_STDIO

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "etalon_runner.h"

static int Is(const EtalonCase* job, const char* order) {
  return job->model_bytes == strlen(order) && memcmp(job->model, order, job->model_bytes) == 0;
}

static void Chatter(void) {
  for (int line = 0; line < 20000; ++line) {
    printf("~ line %d }~\n", line);
    fputs("and another\n", stderr);
  }
  printf("without an end");
}

static EtalonStatus Run(EtalonCase* job) {
  EtalonTensor output = EtalonInput(job, job->input_count - 1);
  job->reason = "as ordered";
  if (Is(job, "unsupported")) return kEtalonUnsupported;
  if (Is(job, "refuse")) return kEtalonRefused;
  if (Is(job, "no_room")) return kEtalonNoRoom;
  if (Is(job, "unknown_status")) return (EtalonStatus)7;
  if (Is(job, "crash")) {
    fputs("last words\n", stderr);
    abort();
  }
  if (Is(job, "exit")) exit(3);
  if (Is(job, "close")) close(STDOUT_FILENO);
  if (Is(job, "hang") || Is(job, "close")) pause();
  if (Is(job, "garbage")) {
    fwrite("~\0\1\2~", 1, 5, stdout);
    fflush(stdout);
    pause();
  }
  while (Is(job, "babble")) Chatter();
  if (Is(job, "chatter")) Chatter();
  if (Is(job, "short")) --output.bytes;
  EtalonOutput(job, output);
  return kEtalonRan;
}

int main(void) {
  puts("booting");
  EtalonServeStdio("unruly", Run);
  return 0;
}
