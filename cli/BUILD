load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "etalon",
    srcs = [
        "bench.cc",
        "check.cc",
        "commands.cc",
        "commands.h",
        "inspect.cc",
        "main.cc",
        "run.cc",
        "shrink.cc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//conformance:built_in",
        "//conformance/checking",
        "//conformance/generators",
        "//conformance/shrinking",
        "@packages//:cli11",
        "@packages//:json",
    ],
)
