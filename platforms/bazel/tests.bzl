"""Test rules for the host."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load(":firmware.bzl", "HOST_ONLY")

_COPT = "//command_line_option:copt"
_LINKOPT = "//command_line_option:linkopt"
_PER_FILE = "//command_line_option:per_file_copt"
_STRIP = "//command_line_option:strip"

def _instrumented(both, copts, linkopts, per_file):
    return transition(
        implementation = lambda settings, _: {
            _COPT: settings[_COPT] + both + copts + ["-O1", "-DETALON_UNROLL=", "-Wno-pass-failed"],
            _LINKOPT: settings[_LINKOPT] + both + linkopts,
            _PER_FILE: per_file,
            _STRIP: "never",
        },
        inputs = [_COPT, _LINKOPT],
        outputs = [_COPT, _LINKOPT, _PER_FILE, _STRIP],
    )

# Tests and fuzzers share this build. Only the code under test guides libFuzzer, and tracing
# comparisons would slow the loops down for nothing.
_sanitized = _instrumented(
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
    ["-gline-tables-only"],
    ["-fsanitize-link-c++-runtime"],
    [
        "^(kernels|runtime|conformance/cases)/.*,-.*/tests/.*@-fsanitize-coverage=inline-8bit-counters,-fsanitize-coverage=pc-table",
        "^(runtime|conformance/cases)/.*,-.*/tests/.*@-fsanitize-coverage=trace-cmp",
    ],
)

_covered = _instrumented(["-fprofile-instr-generate"], ["-fcoverage-mapping"], [], [])

def _program_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.program, is_executable = True)
    return DefaultInfo(executable = executable, runfiles = ctx.runfiles(ctx.files.data))

# `data` stays outside the transition, so it is built only once.
def _program_rule(configuration, **kind):
    return rule(_program_impl, attrs = {
        "data": attr.label_list(allow_files = True),
        "program": attr.label(cfg = configuration, executable = True),
    }, **kind)

# These run `program` with `args`: as it is, under ASan and UBSan, or counting lines and branches.
program_test = _program_rule("target", test = True)
sanitized_program_test = _program_rule(_sanitized, test = True)
sanitized_program = _program_rule(_sanitized, executable = True)
covered_program = _program_rule(_covered, executable = True)

def instrumentable_binary(name, deps, **kwargs):
    """A program that is only built through one of the transitions above."""
    cc_binary(
        name = name,
        deps = deps + ["@packages//:highway_assertions"],
        tags = ["manual"],
        target_compatible_with = HOST_ONLY,
        **kwargs
    )

def sanitized_test(name, srcs, deps, size = "small", **kwargs):
    """A GoogleTest that runs under ASan and UBSan."""
    instrumentable_binary(name = name + "_program", srcs = srcs, deps = deps + ["@packages//:gtest_main"])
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
