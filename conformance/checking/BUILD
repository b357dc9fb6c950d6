load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "checking",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:conformance_and_above"],
    deps = [
        "//conformance/analysis",
        "//conformance/execution",
        "@packages//:json",
    ],
)
