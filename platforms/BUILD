load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//platforms/bazel:firmware.bzl", "HOST_ONLY", "embedded_firmware")
load("//platforms/bazel:toolchains.bzl", "device_platforms")

package(default_visibility = ["//visibility:public"])

platform(
    name = "x86_64",
    constraint_values = [
        "@platforms//cpu:x86_64",
        "@platforms//os:linux",
    ],
)

device_platforms(name = "core")

cc_library(
    name = "child_process",
    srcs = ["child_process.cc"],
    hdrs = ["child_process.h"],
    target_compatible_with = HOST_ONLY,
    deps = ["@packages//:abseil"],
)

cc_library(
    name = "qemu",
    srcs = ["qemu.cc"],
    hdrs = ["qemu.h"],
    deps = [":child_process"],
)

embedded_firmware(
    name = "probe_firmware",
    srcs = ["probe_firmware.cc"],
    function = "ProbeFirmware",
    deps = [],
)

cc_test(
    name = "qemu_test",
    size = "small",
    srcs = ["qemu_test.cc"],
    deps = [
        ":probe_firmware",
        ":qemu",
        "@packages//:gtest_main",
    ],
)
