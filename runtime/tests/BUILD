load("@compilers//:found.bzl", "FOUND")
load("@rules_cc//cc:defs.bzl", "cc_library")
load("//platforms/bazel:firmware.bzl", "HOST_ONLY", "device_files")
load("//platforms/bazel:tests.bzl", "sanitized_test")

package(default_testonly = True)

sanitized_test(
    name = "runtime_test",
    size = "medium",
    srcs = [
        "arena_planner_test.cc",
        "interpreter_test.cc",
        "loaded_model.h",
        "refusal_test.cc",
    ],
    deps = [
        "//conformance/tests:test_models",
        "//runtime",
    ],
)

cc_library(
    name = "not_freestanding",
    srcs = ["not_freestanding.cc"],
)

PLATFORMS = [
    "cortex_m0plus",
    "cortex_m4_gcc",
    "cortex_m55",
]

LIBRARIES = {
    "offender": [":not_freestanding"],
    "product": [
        "//kernels",
        "//runtime",
    ],
}

[
    device_files(
        name = "%s_%s" % (name, platform),
        platform = "//platforms:" + platform,
        target_compatible_with = HOST_ONLY,
        targets = targets,
    )
    for name, targets in LIBRARIES.items()
    for platform in PLATFORMS
]

# The sections and symbols of every object file.
[
    genrule(
        name = "%s_%s_listing" % (name, platform),
        srcs = ["%s_%s" % (name, platform)],
        outs = ["%s_%s.txt" % (name, platform)],
        cmd = FOUND.gcc.removesuffix("gcc") + "objdump --wide --section-headers --syms $(SRCS) > $@",
    )
    for name in LIBRARIES
    for platform in PLATFORMS
]

sanitized_test(
    name = "freestanding_test",
    srcs = ["freestanding_test.cc"],
    data = ["%s_%s.txt" % (name, platform) for name in LIBRARIES for platform in PLATFORMS],
    deps = [],
)
