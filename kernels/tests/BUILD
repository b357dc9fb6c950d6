load("//platforms/bazel:tests.bzl", "sanitized_test")

package(default_testonly = True)

sanitized_test(
    name = "kernels_test",
    srcs = [
        "arithmetic_test.cc",
        "fixed_point_test.cc",
        "movement_test.cc",
        "planning.h",
    ],
    deps = [
        "//kernels",
        "//kernels/core",
    ],
)
