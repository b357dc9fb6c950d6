load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "operators",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//runtime:__pkg__"],
    deps = [
        "//kernels",
        "//runtime:operator",
    ],
)
