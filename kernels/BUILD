load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

# Each family, and the engines that it runs on.
FAMILIES = {
    "add": ["broadcast"],
    "add_n": [
        "requantize",
        "strided_copy",
    ],
    "batch_matmul": ["matmul"],
    "batch_space": ["strided_copy"],
    "layout": ["strided_copy"],
    "rearrange": ["strided_copy"],
}

[
    cc_library(
        name = family,
        srcs = [family + ".cc"],
        hdrs = [family + ".h"],
        deps = ["//kernels/engines:" + engine for engine in engines],
    )
    for family, engines in FAMILIES.items()
]

cc_library(
    name = "kernels",
    deps = FAMILIES.keys(),
)
