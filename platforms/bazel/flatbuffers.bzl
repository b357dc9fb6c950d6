"""C++ code from a FlatBuffers schema."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def flatbuffers_library(name, schema, **kwargs):
    """A library with the header `<schema>_generated.h`."""
    header = schema.removesuffix(".fbs") + "_generated.h"
    native.genrule(
        name = name + "_header",
        srcs = [schema],
        outs = [header],
        cmd = "$(location @packages//:bin/flatc) --cpp --scoped-enums -o $(@D) $<",
        tools = ["@packages//:bin/flatc"],
    )
    cc_library(name = name, hdrs = [header], deps = ["@packages//:flatbuffers"], **kwargs)
