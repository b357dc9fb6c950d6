// The runner's side of Etalon's protocol (docs/protocol.md). It is C99 and C++, needs no library
// and no heap, and stands alone: copy it into your project.
//
//   static EtalonStatus Run(EtalonCase* job) {
//     // Load job->model, copy in each EtalonInput(job, i), and invoke.
//     // Pass each output to EtalonOutput(job, ...).
//     return kEtalonRan;
//   }
//
//   static uint8_t memory[8192];
//   EtalonServe("my board", Run, ReadByte, WriteBytes, memory, sizeof(memory));
//
// A program on a desktop defines ETALON_RUNNER_STDIO first, and calls EtalonServeStdio instead.
#ifndef ETALON_RUNNER_H_
#define ETALON_RUNNER_H_

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-*,google-readability-casting)

typedef enum {
  kEtalonRan,
  // It cannot run this model. Say this too if you cannot tell whether the model is valid.
  kEtalonUnsupported,
  // The model is invalid.
  kEtalonRefused,
  // There is not enough memory for it.
  kEtalonNoRoom,
  // For a runner that survives the crash of its kernels.
  kEtalonCrashed
} EtalonStatus;

typedef struct {
  uint32_t type;  // TensorFlow Lite's TensorType, as in the file; not TfLiteType.
  uint32_t rank;
  const int32_t* dims;
  const void* data;
  uint32_t bytes;
} EtalonTensor;

typedef struct {
  const uint8_t* model;  // A .tflite file. It is aligned to 16, as is each input's data.
  uint32_t model_bytes;
  uint32_t input_count;
  // Set it to say why the case did not run. It is read after the callback returns.
  const char* reason;

  // Private.
  uint8_t* result;
  uint32_t result_bytes;
  uint32_t room;
  int overflowed;
} EtalonCase;

static inline uint32_t EtalonPadded(uint32_t bytes) { return (bytes + 15U) & ~15U; }

static inline uint32_t EtalonWord(const uint8_t* at) {
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void EtalonSetWord(uint8_t* at, uint32_t word) {
  for (int i = 0; i < 4; ++i) at[i] = (uint8_t)(word >> 8 * i);
}

// `index` is below job->input_count.
static inline EtalonTensor EtalonInput(const EtalonCase* job, uint32_t index) {
  for (const uint8_t* at = job->model + EtalonPadded(job->model_bytes);; --index) {
    const uint32_t rank = EtalonWord(at + 4);
    const void* const dims = at + 12;
    const uint8_t* const data = at + EtalonPadded(12 + 4 * rank);
    const EtalonTensor input = {EtalonWord(at), rank, (const int32_t*)dims, data,
                                EtalonWord(at + 8)};
    if (index == 0) return input;
    at = data + EtalonPadded(input.bytes);
  }
}

static inline void EtalonAppend(EtalonCase* job, const void* data, uint32_t bytes) {
  if (bytes > job->room - job->result_bytes) job->overflowed = 1;
  for (uint32_t i = 0; i < bytes && !job->overflowed; ++i) {
    job->result[job->result_bytes++] = ((const uint8_t*)data)[i];
  }
}

static inline void EtalonAlign(EtalonCase* job) {
  while (job->result_bytes % 16 != 0) job->result[job->result_bytes++] = 0;
}

// Copies the next output. If they do not all fit, the case is reported as kEtalonNoRoom.
static inline void EtalonOutput(EtalonCase* job, EtalonTensor output) {
  const uint32_t words[3] = {output.type, output.rank, output.bytes};
  EtalonAppend(job, words, sizeof(words));
  EtalonAppend(job, output.dims, 4 * output.rank);
  EtalonAlign(job);
  EtalonAppend(job, output.data, output.bytes);
  EtalonAlign(job);
}

typedef EtalonStatus EtalonCallback(EtalonCase* job);
// Waits for a byte. A negative value ends EtalonServe.
typedef int EtalonReader(void);
// Sends bytes without holding any back.
typedef void EtalonWriter(const uint8_t* bytes, size_t count);

// The rest is private, but for EtalonServe and EtalonServeStdio at the end.

enum {
  kEtalonVersion = 1,
  kEtalonFlag = 0x7E,
  kEtalonEscape = 0x7D,
  kEtalonHeaderBytes = 13,
  kEtalonChecksumBytes = 4
};

// CRC-32 as in zlib, without its last inversion. It starts from UINT32_MAX, and a frame with its
// own checksum at its end leaves ETALON_SOUND_FRAME.
#define ETALON_SOUND_FRAME 0xDEBB20E3U
static inline uint32_t EtalonChecksum(uint32_t sum, uint8_t byte) {
  sum ^= byte;
  for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (0xEDB88320U & (0U - (sum & 1U)));
  return sum;
}

// Line ends and flow control are escaped too, since serial drivers act on them.
static inline int EtalonIsSpecial(int byte) {
  return byte == kEtalonFlag || byte == kEtalonEscape || byte == '\n' || byte == '\r' ||
         byte == 0x11 || byte == 0x13;
}

typedef struct {
  uint8_t kind;
  uint32_t id;
  uint32_t offset;
  uint32_t total;
} EtalonHeader;

static inline void EtalonSend(EtalonWriter* write, EtalonHeader header, const uint8_t* payload,
                              uint32_t bytes) {
  uint8_t start[kEtalonHeaderBytes] = {header.kind};
  uint8_t staged[128] = {kEtalonFlag};
  size_t count = 1;
  uint32_t sum = UINT32_MAX;
  const uint32_t end = kEtalonHeaderBytes + bytes;
  EtalonSetWord(start + 1, header.id);
  EtalonSetWord(start + 5, header.offset);
  EtalonSetWord(start + 9, header.total);
  for (uint32_t i = 0; i < end + kEtalonChecksumBytes; ++i) {
    const uint8_t byte = i < kEtalonHeaderBytes ? start[i]
                         : i < end              ? payload[i - kEtalonHeaderBytes]
                                                : (uint8_t)(~sum >> 8 * (i - end));
    if (i < end) sum = EtalonChecksum(sum, byte);
    if (EtalonIsSpecial(byte)) staged[count++] = kEtalonEscape;
    staged[count++] = (uint8_t)(EtalonIsSpecial(byte) ? byte ^ 0x20 : byte);
    if (count + 2 <= sizeof(staged)) continue;
    write(staged, count);
    count = 0;
  }
  staged[count++] = kEtalonFlag;
  write(staged, count);
}

static inline EtalonHeader EtalonHeaderAt(const uint8_t* at) {
  const EtalonHeader header = {at[0], EtalonWord(at + 1), EtalonWord(at + 5), EtalonWord(at + 9)};
  return header;
}

typedef struct {
  uint8_t* memory;
  uint32_t capacity;
  uint32_t id;      // Of the case in memory.
  uint32_t filled;  // Its bytes so far.
  EtalonCase job;   // It has a result once it has run.
} EtalonServer;

// Gives the size of the next sound frame's payload, or -1 at the end. A piece of a case goes
// straight to the end of the pieces before it, where a damaged one does no harm.
static inline int32_t EtalonReceive(EtalonServer* server, EtalonReader* read,
                                    EtalonHeader* header) {
  uint8_t start[kEtalonHeaderBytes];
  uint32_t count = 0;
  uint32_t sum = UINT32_MAX;
  uint32_t place = UINT32_MAX;
  for (int byte, flip = 0; (byte = read()) >= 0; flip = byte == kEtalonEscape ? 0x20 : 0) {
    if (byte == kEtalonFlag) {
      if (count >= kEtalonHeaderBytes + kEtalonChecksumBytes && sum == ETALON_SOUND_FRAME) {
        return (int32_t)(count - kEtalonHeaderBytes - kEtalonChecksumBytes);
      }
      count = 0;
      sum = place = UINT32_MAX;
    }
    if (EtalonIsSpecial(byte)) continue;
    const uint8_t plain = (uint8_t)(byte ^ flip);
    sum = EtalonChecksum(sum, plain);
    if (count < kEtalonHeaderBytes) start[count] = plain;
    if (place < server->capacity) server->memory[place++] = plain;
    if (++count != kEtalonHeaderBytes) continue;
    *header = EtalonHeaderAt(start);
    if (header->kind != 'C') continue;
    if (header->id != server->id && header->offset == 0) {
      server->id = header->id;
      server->filled = 0;
      server->job.result = NULL;
    }
    if (header->id == server->id && header->offset == server->filled && !server->job.result) {
      place = server->filled;
    }
  }
  return -1;
}

// The result follows the case in memory.
static inline void EtalonRun(EtalonServer* server, EtalonCallback* run) {
  EtalonCase* const job = &server->job;
  job->model = server->memory + 16;
  job->model_bytes = EtalonWord(server->memory);
  job->input_count = EtalonWord(server->memory + 4);
  job->reason = NULL;
  job->result = server->memory + server->filled;
  job->result_bytes = 4;
  job->room = server->capacity - server->filled;
  job->overflowed = 0;
  EtalonAlign(job);
  EtalonStatus status = run(job);
  if (job->overflowed) status = kEtalonNoRoom;
  if (status != kEtalonRan) {
    job->result_bytes = 16;
    job->overflowed = 0;
    for (const char* at = job->reason; at && *at; ++at) EtalonAppend(job, at, 1);
  }
  EtalonSetWord(job->result, (uint32_t)status);
}

// Serves cases until `read` ends. `memory` holds one model with its inputs and outputs, and the
// host skips any case that does not fit.
static inline void EtalonServe(const char* name, EtalonCallback* run, EtalonReader* read,
                               EtalonWriter* write, void* memory, uint32_t bytes) {
  const uint32_t skipped = (uint32_t)(0U - (uintptr_t)memory) & 15U;
  EtalonServer server = {(uint8_t*)memory + skipped,
                         bytes > skipped ? (bytes - skipped) & ~15U : 0,
                         0,
                         0,
                         {NULL, 0, 0, NULL, NULL, 0, 0, 0}};
  const EtalonCase* const job = &server.job;
  // It starts as if asked, which tells the host of a restart.
  EtalonHeader asked = {'H', 0, 0, 0};
  for (int32_t count = 0; count >= 0; count = EtalonReceive(&server, read, &asked)) {
    if (asked.kind == 'H') {
      const EtalonHeader hello = {'h', asked.id, kEtalonVersion, server.capacity};
      uint32_t length = 0;
      while (name[length]) ++length;
      EtalonSend(write, hello, (const uint8_t*)name, length);
    }
    if (asked.kind != 'C' && asked.kind != 'R') continue;
    const int is_known = asked.id == server.id;
    if (!is_known || !job->result) {
      const int extends = is_known && asked.kind == 'C' && asked.offset == server.filled &&
                          asked.total < server.capacity && asked.total % 16 == 0 &&
                          asked.offset + (uint32_t)count <= asked.total;
      if (extends) server.filled += (uint32_t)count;
      const EtalonHeader receipt = {'c', asked.id, is_known ? server.filled : 0, 0};
      EtalonSend(write, receipt, NULL, 0);
      if (!extends || server.filled != asked.total) continue;
      EtalonRun(&server, run);
    }
    const uint32_t first = asked.kind == 'R' && asked.offset < job->result_bytes ? asked.offset : 0;
    const uint32_t left = job->result_bytes - first;
    const EtalonHeader piece = {'r', asked.id, first, job->result_bytes};
    EtalonSend(write, piece, job->result + first,
               asked.kind == 'R' && asked.total < left ? asked.total : left);
  }
}

#ifdef ETALON_RUNNER_STDIO
#include <stdio.h>

static inline int EtalonReadStdin(void) { return getchar(); }

static inline void EtalonWriteStdout(const uint8_t* bytes, size_t count) {
  fwrite(bytes, 1, count, stdout);
  if (bytes[count - 1] == kEtalonFlag) fflush(stdout);
}

static inline void EtalonServeStdio(const char* name, EtalonCallback* run) {
  static uint8_t memory[256 << 20];
  EtalonServe(name, run, EtalonReadStdin, EtalonWriteStdout, memory, sizeof(memory));
}
#endif

// NOLINTEND(modernize-*,google-readability-casting)

#endif  // ETALON_RUNNER_H_
