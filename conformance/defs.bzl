"""For other repositories: a conformance test of their own runner."""

def _quoted(word):
    return "'%s'" % word.replace("'", "'\\''")

def _conformance_test_impl(ctx):
    runner = ctx.executable.runner.short_path
    words = [ctx.expand_location(word, ctx.attr.data) for word in ctx.attr.runner_args]
    command = ctx.expand_location(ctx.attr.launcher, ctx.attr.data) + " "
    command += " ".join([_quoted(word) for word in ["./" + runner] + words])
    arguments = ["./" + ctx.executable.etalon.short_path, "check", "--runner", command.strip()]
    arguments += ["--waivers=" + file.short_path for file in ctx.files.waivers]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "\n".join([
        "#!/bin/sh",
        # Bazel names the JUnit file test.xml, and sets neither variable outside a test.
        "exec %s ${XML_OUTPUT_FILE:+--report \"$XML_OUTPUT_FILE\"} \\" % " ".join([_quoted(word) for word in arguments]),
        "  ${TEST_UNDECLARED_OUTPUTS_DIR:+--report \"$TEST_UNDECLARED_OUTPUTS_DIR/report.html\"} \"$@\"",
        "",
    ]), is_executable = True)
    runfiles = ctx.runfiles(ctx.files.waivers + ctx.files.data + [ctx.executable.etalon, ctx.executable.runner]).merge_all([
        target[DefaultInfo].default_runfiles
        for target in [ctx.attr.etalon, ctx.attr.runner] + ctx.attr.data
    ])
    return DefaultInfo(executable = script, runfiles = runfiles)

_conformance_test = rule(
    _conformance_test_impl,
    test = True,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "etalon": attr.label(allow_files = True, cfg = "target", executable = True),
        "launcher": attr.string(),
        "runner": attr.label(allow_files = True, cfg = "target", executable = True),
        "runner_args": attr.string_list(),
        "waivers": attr.label_list(allow_files = True),
    },
)

def etalon_conformance_test(name, runner, etalon = Label("//cli:host_etalon"), **kwargs):
    """Runs `etalon check` on a runner, with a JUnit and an HTML report among the test's outputs.

    Args:
      name: the test.
      runner: a program that speaks the protocol on its standard streams.
      etalon: the `etalon` program, if you have one that is already built.
      **kwargs: `waivers`, a list of files; `args`, for `etalon check`; `runner_args`; `launcher`,
        a shell command to put before the runner, such as an emulator; `data`; and the attributes
        of any test.
    """
    _conformance_test(name = name, runner = runner, etalon = etalon, **kwargs)
