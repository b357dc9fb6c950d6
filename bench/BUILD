load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//platforms/bazel:embed.bzl", "embedded_files")

embedded_files(
    name = "litert_files",
    files = {
        "litert_timer.py": "timer",
        "requirements.txt": "requirements",
    },
    function = "LiteRtFile",
)

cc_binary(
    name = "bench",
    srcs = [
        "main.cc",
        "peers.cc",
        "peers.h",
    ],
    deps = [
        ":litert_files",
        "//conformance:built_in",
        "//conformance/checking",
        "//conformance/generators",
        "@packages//:cli11",
    ],
)
