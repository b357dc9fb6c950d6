#ifndef EXAMPLES_FIRMWARE_APPLICATION_H_
#define EXAMPLES_FIRMWARE_APPLICATION_H_

namespace example {

// Whether it succeeded.
bool Main();

// Through the debugger, or QEMU.
void Print(const char* text);

}  // namespace example

#endif  // EXAMPLES_FIRMWARE_APPLICATION_H_
