"""An aspect that runs clang-tidy on a target's sources with the flags that compile them."""

load("@compilers//:found.bzl", "FOUND")

def _clang_tidy_impl(target, ctx):
    reports = {}
    for action in target.actions:
        if action.mnemonic != "CppCompile":
            continue
        source = action.argv[action.argv.index("-c") + 1]

        if source.startswith("bazel-out/"):
            continue
        report = ctx.actions.declare_file("%s.tidy/%s" % (ctx.label.name, source))
        ctx.actions.run_shell(
            command = '"$@" > {0} 2>&1 || {{ cat {0}; exit 1; }}'.format(report.path),
            arguments = [FOUND.clang_tidy, "--quiet", source, "--"] + action.argv[1:],
            inputs = depset(
                ctx.files._configuration + ctx.rule.files.srcs,
                transitive = [target[CcInfo].compilation_context.headers],
            ),
            outputs = [report],
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source,
        )
        reports[source] = report
    return [OutputGroupInfo(clang_tidy = reports.values())]

clang_tidy = aspect(
    _clang_tidy_impl,
    attrs = {"_configuration": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
)
