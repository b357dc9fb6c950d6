load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "generators",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    # The cases must not depend on whether the host has fused multiply-adds.
    copts = ["-ffp-contract=off"],
    visibility = ["//:conformance_and_above"],
    deps = [
        "//conformance/harness",
        "//conformance/reference",
        "//runtime:tflite",
    ],
)
