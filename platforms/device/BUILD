load("@rules_cc//cc:defs.bzl", "cc_library")
load("//platforms/bazel:firmware.bzl", "DEVICE_ONLY")

package(default_visibility = ["//visibility:public"])

exports_files(["board.ld"])

cc_library(
    name = "board",
    srcs = [
        "counter.cc",
        "semihosting.cc",
        "startup.cc",
    ] + select({
        "//platforms:cortex_m33_core": ["mpu_v8.cc"],
        "//platforms:cortex_m55_core": ["mpu_v8.cc"],
        "//conditions:default": ["mpu_v7.cc"],
    }),
    hdrs = ["board.h"],
    target_compatible_with = DEVICE_ONLY,
    alwayslink = True,
)
