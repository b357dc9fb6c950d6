load("@rules_cc//cc:defs.bzl", "cc_library")
load(":link.bzl", "ABSEIL_LINKOPTS", "PREFIX_LINKOPTS")

package(default_visibility = ["//visibility:public"])

exports_files(["bin/flatc"])

[
    cc_library(
        name = name,
        hdrs = glob(["include/%s/**" % folder for folder in folders]),
        includes = ["include"],
        linkopts = linkopts,
    )
    for name, folders, linkopts in [
        (
            "abseil",
            ["absl"],
            ABSEIL_LINKOPTS,
        ),
        (
            "cli11",
            ["CLI"],
            [],
        ),
        (
            "flatbuffers",
            ["flatbuffers"],
            [],
        ),
        (
            "gtest_main",
            [
                "gtest",
                "gmock",
            ],
            PREFIX_LINKOPTS + [
                "-lgmock",
                "-lgtest_main",
                "-lgtest",
            ],
        ),
        (
            "highway",
            ["hwy"],
            [],
        ),
        (
            "json",
            ["nlohmann"],
            [],
        ),
    ]
]

# Under sanitizers, Highway turns on assertions, which call into its library.
cc_library(
    name = "highway_assertions",
    linkopts = PREFIX_LINKOPTS + ["-lhwy"],
)
