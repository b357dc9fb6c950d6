load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//conformance:defs.bzl", "etalon_conformance_test")
load("//platforms/bazel:firmware.bzl", "HOST_ONLY", "firmware_image")

package(default_visibility = ["//:front_ends"])

cc_library(
    name = "runner",
    srcs = [
        "faulty_add.cc",
        "faulty_add.h",
        "runner.cc",
    ],
    hdrs = ["runner.h"],
    deps = [
        "//conformance/protocol:etalon_runner",
        "//kernels",
        "//runtime",
    ],
)

cc_binary(
    name = "host",
    srcs = ["host_main.cc"],
    target_compatible_with = HOST_ONLY,
    deps = [":runner"],
)

firmware_image(
    name = "firmware.elf",
    srcs = ["firmware_main.cc"],
    platform = "cortex_m4",
    deps = [":runner"],
)

etalon_conformance_test(
    name = "conformance_test",
    size = "small",
    args = [
        "--fail-on=wrong,crashed,accepted,stale",
        "--operator=ADD,CONV_2D",
    ],
    runner = ":host",
    waivers = ["waivers.json"],
)
