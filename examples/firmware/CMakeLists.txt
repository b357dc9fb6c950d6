# A bare-metal application. docs/cmake.md has the commands that build and run it.
cmake_minimum_required(VERSION 3.21)
project(Classifier LANGUAGES CXX)

if(ETALON_SOURCE)
  add_subdirectory(${ETALON_SOURCE} etalon)
else()
  find_package(Etalon 0.2 REQUIRED)
endif()

add_executable(classifier main.cc startup.cc)
target_link_libraries(classifier PRIVATE etalon::runtime)
target_compile_options(classifier PRIVATE -O2 -fno-exceptions -fno-rtti -Wa,-I${CASE})
target_link_options(classifier PRIVATE
  -nostartfiles --specs=nano.specs -Wl,--gc-sections -T${PROJECT_SOURCE_DIR}/board.ld)
