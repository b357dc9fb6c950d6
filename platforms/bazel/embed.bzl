"""Puts files inside a host program, so that it runs from any folder."""

load("@rules_cc//cc:defs.bzl", "cc_library")

_FILE = """
extern "C" const char {symbol}[], {symbol}_end[];
asm(R"(.pushsection .rodata; .balign 64
{symbol}: .incbin "{path}"
{symbol}_end: .popsection)");
"""

_FUNCTION = """
namespace etalon {{
absl::string_view {function}([[maybe_unused]] absl::string_view name) {{
{lookups}  return {{}};
}}
}}
"""

def _source_impl(ctx):
    source = '#include "absl/strings/string_view.h"\n'
    lookups = ""
    for index, (target, key) in enumerate(ctx.attr.files.items()):
        symbol = "%s_%d" % (ctx.attr.function, index)
        source += _FILE.format(symbol = symbol, path = target.files.to_list()[0].path)
        lookups += '  if (name == "{0}") return absl::string_view({1}, {1}_end - {1});\n'.format(key, symbol)
    output = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.write(output, source + _FUNCTION.format(function = ctx.attr.function, lookups = lookups))
    return DefaultInfo(files = depset([output]))

_source = rule(
    _source_impl,
    attrs = {"files": attr.label_keyed_string_dict(allow_files = True), "function": attr.string()},
)

def embedded_files(name, files, function, **kwargs):
    """A library that defines `absl::string_view etalon::<function>(absl::string_view name)`.

    Args:
      name: the library.
      files: each file, and the name that finds it. Any other name gives an empty view.
      function: the function's name.
      **kwargs: attributes of the library.
    """
    _source(name = name + "_source", files = files, function = function)
    cc_library(
        name = name,
        srcs = [name + "_source"],
        additional_compiler_inputs = files.keys(),
        deps = ["@packages//:abseil"],
        **kwargs
    )
