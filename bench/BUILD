load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "bench",
    srcs = [
        "main.cc",
        "peers.cc",
        "peers.h",
    ],
    deps = [
        "//conformance:built_in",
        "//conformance/checking",
        "//conformance/generators",
        "@packages//:cli11",
    ],
)
