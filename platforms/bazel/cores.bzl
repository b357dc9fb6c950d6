"""The Cortex-M cores, and the QEMU boards that stand in for them."""

def _core(flags, code, ram, counter, counter_mhz):
    return struct(
        flags = ["-mthumb"] + flags.split(" "),
        board_symbols = {
            "board_code": code[0],
            "board_code_bytes": code[1],
            "board_counter": counter,
            "board_counter_mhz": counter_mhz,
            "board_ram": ram,
        },
    )

_MB = 1 << 20

CORES = {
    "cortex_m0plus": _core("-mcpu=cortex-m0plus -mfloat-abi=soft", (0, 4 * _MB), 0x21000000, 0x40028000, 25),
    "cortex_m33": _core("-mcpu=cortex-m33 -mfloat-abi=hard -mfpu=fpv5-sp-d16", (0x10000000, 4 * _MB), 0x80000000, 0x50302000, 20),
    "cortex_m4": _core("-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16", (0, 4 * _MB), 0x21000000, 0x40028000, 25),
    "cortex_m55": _core("-mcpu=cortex-m55 -mfloat-abi=hard", (0, _MB // 2), 0x60000000, 0x59302000, 20),
    "cortex_m7": _core("-mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-d16", (0, 4 * _MB), 0x60000000, 0x40028000, 25),
}

# Platform name to core and compiler.
DEVICES = {core: struct(core = core, compiler = "clang") for core in CORES} | {
    core + "_gcc": struct(core = core, compiler = "gcc")
    for core in ["cortex_m4", "cortex_m55"]
}

def target_name(platform):
    """The platform's name on the command line."""
    return platform.replace("_", "-")
