"""Test rules for the host."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load(":firmware.bzl", "HOST_ONLY")

_SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
_COPT = "//command_line_option:copt"
_LINKOPT = "//command_line_option:linkopt"
_STRIP = "//command_line_option:strip"

_sanitized = transition(
    implementation = lambda settings, _: {
        _COPT: settings[_COPT] + _SANITIZERS + ["-O1", "-DETALON_UNROLL=", "-gline-tables-only", "-Wno-pass-failed"],
        _LINKOPT: settings[_LINKOPT] + _SANITIZERS + ["-fsanitize-link-c++-runtime"],
        _STRIP: "never",
    },
    inputs = [_COPT, _LINKOPT],
    outputs = [_COPT, _LINKOPT, _STRIP],
)

def _program_test_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.program, is_executable = True)
    return DefaultInfo(executable = executable, runfiles = ctx.runfiles(ctx.files.data))

def _program_test_rule(configuration):
    return rule(_program_test_impl, test = True, attrs = {
        "data": attr.label_list(allow_files = True),
        "program": attr.label(cfg = configuration, executable = True),
    })

# Runs `program` with `args`.
program_test = _program_test_rule("target")

# The same under ASan and UBSan. `data` stays outside the transition, so it is built only once.
sanitized_program_test = _program_test_rule(_sanitized)

def sanitized_test(name, srcs, deps, size = "small", **kwargs):
    """A GoogleTest that runs under ASan and UBSan."""
    cc_binary(
        name = name + "_program",
        srcs = srcs,
        # Under sanitizers, Highway turns on assertions, which call into its library.
        linkopts = ["-lhwy"],
        tags = ["manual"],
        target_compatible_with = HOST_ONLY,
        deps = deps + ["@packages//:gtest_main"],
    )
    sanitized_program_test(name = name, size = size, program = name + "_program", **kwargs)

def _program_output_impl(ctx):
    ctx.actions.run(
        executable = ctx.executable.program,
        arguments = ctx.attr.arguments + [ctx.outputs.out.path],
        outputs = [ctx.outputs.out],
    )

program_output = rule(
    _program_output_impl,
    doc = "The file that `program` writes. Unlike genrule, it builds no second copy of the program.",
    attrs = {
        "arguments": attr.string_list(),
        "out": attr.output(),
        "program": attr.label(cfg = "target", executable = True),
    },
)
