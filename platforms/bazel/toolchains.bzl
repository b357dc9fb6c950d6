"""Bare-metal platforms and their C++ toolchains."""

load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")
load("@compilers//:found.bzl", "FOUND")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load(":cores.bzl", "CORES", "DEVICES")

def _always(name, actions, flags):
    return feature(
        name = name,
        enabled = True,
        flag_sets = [flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])],
    )

def _config_impl(ctx):
    core = CORES[ctx.attr.core]
    found = FOUND.cores[ctx.attr.core]
    machine = list(core.flags)
    compile = ["-O2", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"]
    compile += ["-std=c++17", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]
    link = ["-nostdlib", "-Wl,--gc-sections", "-Wl,-z,noexecstack"]
    link += ["-Wl,--defsym=%s=%d" % symbol for symbol in core.board_symbols.items()]
    if ctx.attr.compiler == "clang":
        # Clang borrows GCC's C and C++ libraries, and so its enum size, but not its intrinsics.
        machine += ["--target=arm-none-eabi", "-fshort-enums"]
        compile += ["-nostdlibinc", "-fomit-frame-pointer"]
        for folder in found.includes:
            if "/c++/" in folder:
                compile += ["-isystem", folder]
            elif not folder.startswith(found.libraries[1].split("/thumb/")[0]):
                compile += ["-idirafter", folder]
        link += ["-fuse-ld=lld"] + ["-L" + folder for folder in found.libraries]
    else:
        compile.append("-Wno-psabi")
    tools = {
        tool: FOUND.gcc.removesuffix("gcc") + tool
        for tool in ["ar", "cpp", "gcov", "ld", "nm", "objcopy", "objdump", "strip"]
    }
    tools["gcc"] = getattr(FOUND, ctx.attr.compiler)
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = ctx.label.name,
        target_system_name = "arm-none-eabi",
        target_cpu = ctx.attr.core,
        target_libc = "newlib",
        compiler = ctx.attr.compiler,
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        cxx_builtin_include_directories = found.includes + [FOUND.clang_includes],
        features = [
            _always("compile", ["c++-compile"], machine + compile),
            _always("link", ["c++-link-executable"], machine + link),
        ],
    )

_config = rule(
    _config_impl,
    attrs = {"compiler": attr.string(), "core": attr.string()},
    provides = [CcToolchainConfigInfo],
)

def device_platforms(name):
    """Declares a platform and a toolchain for each of DEVICES.

    Args:
      name: the constraint setting whose values are the cores.
    """
    native.constraint_setting(name = name)
    for core in CORES:
        native.constraint_value(name = core + "_core", constraint_setting = name)
    native.constraint_setting(name = "compiler")
    for compiler in ["clang", "gcc"]:
        native.constraint_value(name = compiler, constraint_setting = "compiler")
    native.filegroup(name = "no_files")
    for platform, device in DEVICES.items():
        constraints = ["@platforms//os:none", device.core + "_core", device.compiler]
        native.platform(name = platform, constraint_values = constraints)
        _config(name = platform + "_config", core = device.core, compiler = device.compiler)
        cc_toolchain(
            name = platform + "_cc",
            toolchain_config = platform + "_config",
            **{kind + "_files": "no_files" for kind in ["all", "compiler", "dwp", "linker", "objcopy", "strip"]}
        )
        native.toolchain(
            name = platform + "_toolchain",
            target_compatible_with = constraints,
            toolchain = platform + "_cc",
            toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
        )
