load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "analysis",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:conformance_and_above"],
    deps = [
        "//conformance/generators",
        "//runtime:tflite",
    ],
)
