load("@rules_cc//cc:defs.bzl", "cc_library")
load("//platforms/bazel:embed.bzl", "embedded_files")

embedded_files(
    name = "style",
    files = {"page.css": "style"},
    function = "ReportFile",
)

cc_library(
    name = "reports",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:conformance_and_above"],
    deps = [
        ":style",
        "//conformance/checking",
        "@packages//:json",
    ],
)
