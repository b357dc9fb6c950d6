// Speaks the harness's protocol. It does what a request's "model" spells, and refuses any other.
#include <string_view>

#include "conformance/harness/harness.h"
#include "platforms/device/board.h"

namespace etalon::board {
namespace {

void SendHeader(harness::Tag tag, uint32_t payload_bytes) {
  const uint32_t header[] = {static_cast<uint32_t>(tag), payload_bytes};
  Write(header, sizeof(header));
}

}  // namespace

int Main() {
  RaiseFences(FreeRamBegin(), kFenceBytes, 1);
  const volatile uint8_t* const fence = FreeRamBegin();
  char* const body = reinterpret_cast<char*>(FreeRamBegin() + kFenceBytes);
  for (harness::Request request; Read(&request, sizeof(request));) {
    if (!Read(body, request.model_bytes + request.input_bytes)) return 1;
    const std::string_view order(body, request.model_bytes);
    if (order == "fault") return *fence;
    if (order == "hang") {
      for (;;) asm volatile("");
    }
    SendHeader(order == "accept" ? harness::Tag::kRan : harness::Tag::kRefused,
               order == "garble" ? UINT32_MAX : 0);
  }
  return 0;
}

}  // namespace etalon::board
