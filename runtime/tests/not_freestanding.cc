// Breaks each rule of freestanding code, to show that freestanding_test notices.
#include <array>
#include <cstdio>
#include <cstdlib>

namespace etalon {

int zeroed_global;
int initialized_global = 1;
void* const kConstructedGlobal = std::malloc(1);

void* Constructed() { return kConstructedGlobal; }
int* Allocate() { return new int; }
int Throw(const std::array<int, 2>& values, size_t index) { return values.at(index); }
void Print(const char* text) { std::puts(text); }

}  // namespace etalon
