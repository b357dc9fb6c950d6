load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//platforms/bazel:tests.bzl", "instrumentable_binary", "sanitized_program")

package(default_testonly = True)

cc_library(
    name = "faulty_fuzzers",
    srcs = ["faulty_fuzzers.cc"],
    deps = ["//fuzz:checks"],
)

instrumentable_binary(
    name = "faulty_program",
    deps = [
        ":faulty_fuzzers",
        "//fuzz:fuzzer_main",
    ],
)

sanitized_program(
    name = "faulty_fuzzer",
    program = ":faulty_program",
)

cc_test(
    name = "campaign_test",
    size = "medium",
    srcs = ["campaign_test.cc"],
    data = [":faulty_fuzzer"],
    deps = [
        ":faulty_fuzzers",
        "//conformance:built_in",
        "//conformance/tests:test_files",
        "//fuzz:campaign",
    ],
)
