load("@rules_cc//cc:defs.bzl", "cc_library")

FOLDERS = {
    "//platforms:cortex_m33_core": ["dsp"],
    "//platforms:cortex_m4_core": ["dsp"],
    "//platforms:cortex_m55_core": [
        "helium",
        "dsp",
    ],
    "//platforms:cortex_m7_core": ["dsp"],
    "@platforms//cpu:x86_64": ["x86"],
    "//conditions:default": [],
}

cc_library(
    name = "loops",
    srcs = glob([
        "*.cc",
        "portable/*.cc",
    ]) + select({
        condition: glob([folder + "/*.cc" for folder in folders])
        for condition, folders in FOLDERS.items()
    }),
    hdrs = glob(["**/*.h"]),
    defines = select({
        condition: ["ETALON_%s_LOOPS" % folder.upper() for folder in folders[:1]]
        for condition, folders in FOLDERS.items()
    }),
    textual_hdrs = glob(["*/*.inc"]) + ["x86/loops.cc"],
    visibility = ["//kernels:__subpackages__"],
    deps = ["//kernels/core"] + select({
        "@platforms//cpu:x86_64": ["@packages//:highway"],
        "//conditions:default": [],
    }),
)
