load("@rules_cc//cc:defs.bzl", "cc_library")

# For runners, on any platform: #include "etalon_runner.h".
cc_library(
    name = "etalon_runner",
    hdrs = ["etalon_runner.h"],
    includes = ["."],
    visibility = ["//visibility:public"],
)

# The host's side.
cc_library(
    name = "protocol",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["etalon_runner.h"],
    ),
    visibility = ["//:conformance_and_above"],
    deps = [
        ":etalon_runner",
        "//conformance/cases:storage",
        "//conformance/harness",
        "//platforms:child_process",
    ],
)
