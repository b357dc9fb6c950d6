load("@rules_cc//cc:defs.bzl", "cc_library")
load("//platforms/bazel:firmware.bzl", "HOST_ONLY")
load("//platforms/bazel:flatbuffers.bzl", "flatbuffers_library")

package(default_visibility = ["//:conformance_and_above"])

cc_library(
    name = "case",
    srcs = ["array.cc"],
    hdrs = [
        "array.h",
        "case.h",
        "errors.h",
    ],
    target_compatible_with = HOST_ONLY,
    deps = [
        "//kernels/core",
        "@packages//:abseil",
    ],
)

flatbuffers_library(
    name = "suite",
    schema = "suite.fbs",
)

cc_library(
    name = "storage",
    srcs = [
        "case_folder.cc",
        "files.cc",
        "npy.cc",
        "settings.cc",
        "suite_file.cc",
    ],
    hdrs = [
        "case_folder.h",
        "files.h",
        "npy.h",
        "settings.h",
        "suite_file.h",
    ],
    deps = [
        ":case",
        ":suite",
        "//runtime:interpreter",
        "@packages//:json",
    ],
)
