load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//platforms/bazel:cores.bzl", "DEVICES", "target_name")
load("//platforms/bazel:embed.bzl", "embedded_files")
load("//platforms/bazel:tests.bzl", "program_output", "program_test")

package(default_visibility = ["//:conformance_and_above"])

cc_binary(
    name = "conformance",
    srcs = ["conformance_main.cc"],
    deps = [
        ":built_in",
        "//conformance/reports",
    ],
)

cc_binary(
    name = "generate",
    srcs = ["generate_main.cc"],
    deps = [
        "//conformance/cases:storage",
        "//conformance/generators",
    ],
)

program_output(
    name = "suite",
    out = "built_in.suite",
    arguments = ["0"],
    program = ":generate",
)

embedded_files(
    name = "embedded_suite",
    files = {":built_in.suite": "suite"},
    function = "BuiltInFile",
)

# Without the firmware.
cc_library(
    name = "built_in_suite",
    hdrs = ["built_in.h"],
    deps = [
        ":embedded_suite",
        "//conformance/cases:storage",
    ],
)

cc_library(
    name = "built_in",
    deps = [
        ":built_in_suite",
        "//conformance/harness:firmware",
    ],
)

program_test(
    name = "host_test",
    size = "medium",
    args = [
        "reference",
        "portable",
        "x86-avx2",
        "x86-avx512",
    ],
    program = ":conformance",
)

[
    program_test(
        name = platform + "_test",
        size = "large",
        args = [target_name(platform)],
        program = ":conformance",
    )
    for platform in DEVICES
]
