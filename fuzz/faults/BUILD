load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//platforms/bazel:tests.bzl", "instrumentable_binary", "sanitized_program")

cc_binary(
    name = "faults",
    srcs = [
        "main.cc",
        "workbench.cc",
        "workbench.h",
    ],
    data = [
        "classic.json",
        "equivalent.json",
        "//conformance:built_in.suite",
    ],
    deps = [
        ":mutations",
        "//conformance/cases:storage",
        "//conformance/checking",
        "@packages//:cli11",
        "@packages//:json",
    ],
)

cc_library(
    name = "mutations",
    srcs = ["mutations.cc"],
    hdrs = ["mutations.h"],
    deps = ["@packages//:abseil"],
)

cc_test(
    name = "mutations_test",
    size = "small",
    srcs = ["mutations_test.cc"],
    deps = [
        ":mutations",
        "@packages//:gtest_main",
    ],
)

# Built from the faulty source.
instrumentable_binary(
    name = "checker",
    srcs = ["checker_main.cc"],
    deps = [
        "//conformance/cases:storage",
        "//conformance/checking",
    ],
)

sanitized_program(
    name = "sanitized_checker",
    program = ":checker",
    tags = ["manual"],
)

# The harness at a path that does not depend on its configuration.
[
    genrule(
        name = platform,
        srcs = ["//conformance/harness:firmware_" + platform],
        outs = [platform + ".elf"],
        cmd = "cp $< $@",
        tags = ["manual"],
    )
    for platform in [
        "cortex_m0plus",
        "cortex_m4",
        "cortex_m55",
    ]
]
