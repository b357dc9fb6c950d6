load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//platforms/bazel:tests.bzl", "covered_program", "instrumentable_binary", "sanitized_program", "sanitized_program_test")

package(default_visibility = ["//fuzz:__subpackages__"])

cc_binary(
    name = "fuzz",
    srcs = ["main.cc"],
    data = [
        ":fuzzer",
        "//testdata:corpus",
    ],
    deps = [
        ":campaign",
        ":fuzzers",
        "//cli:runner_flags",
        "//conformance:built_in",
        "@packages//:cli11",
    ],
)

cc_library(
    name = "checks",
    srcs = [
        "corpus.cc",
        "differential.cc",
        "finding.cc",
    ],
    hdrs = [
        "corpus.h",
        "differential.h",
        "finding.h",
        "fuzzers.h",
    ],
    deps = [
        "//conformance/cases:storage",
        "//conformance/checking",
        "//conformance/shrinking",
    ],
)

cc_library(
    name = "fuzzers",
    srcs = [
        "fuzzers.cc",
        "kernel_api_fuzzer.cc",
        "model_fuzzer.cc",
        "parser_fuzzers.cc",
    ],
    deps = [":checks"],
)

cc_library(
    name = "campaign",
    srcs = [
        "campaign.cc",
        "feeder.cc",
        "job_pool.cc",
    ],
    hdrs = [
        "campaign.h",
        "feeder.h",
        "job_pool.h",
    ],
    deps = [":checks"],
)

# Needs a definition of Fuzzers().
cc_library(
    name = "fuzzer_main",
    srcs = ["fuzzer_main.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":checks"],
    alwayslink = True,
)

instrumentable_binary(
    name = "fuzzer_program",
    deps = [
        ":fuzzer_main",
        ":fuzzers",
    ],
)

sanitized_program(
    name = "fuzzer",
    program = ":fuzzer_program",
)

instrumentable_binary(
    name = "replay_program",
    srcs = ["replay_main.cc"],
    deps = [":fuzzers"],
)

STORED_ARGUMENTS = [
    "testdata/corpus",
    "testdata/regressions",
]

STORED = [
    "//testdata:corpus",
    "//testdata:regressions",
]

sanitized_program_test(
    name = "replay_test",
    size = "medium",
    args = STORED_ARGUMENTS,
    data = STORED,
    program = ":replay_program",
)

covered_program(
    name = "covered_replay",
    program = ":replay_program",
    tags = ["manual"],
)

# buildifier: disable=native-sh-binary
sh_binary(
    name = "coverage",
    srcs = ["coverage.sh"],
    args = ["fuzz/covered_replay"] + STORED_ARGUMENTS + ["conformance/built_in.suite"],
    data = STORED + [
        ":covered_replay",
        "//conformance:built_in.suite",
    ],
    tags = ["manual"],
)
