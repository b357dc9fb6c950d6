load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "reference",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    # The answers must not depend on whether the host has fused multiply-adds.
    copts = ["-ffp-contract=off"],
    visibility = ["//:conformance_and_above"],
    deps = [
        "//conformance/cases:case",
        "//runtime",
    ],
)
