"""Runs cases on the tflite-micro wheel."""

import ctypes
import importlib.machinery
import importlib.util
import struct
from pathlib import Path
from typing import Any

from etalon_runner import TYPES, Array, serve

LEAST_ARENA_BYTES = 1 << 17
M_PERTURB = -6


def load_runtime() -> Any:
    """The wheel's own Python wrapper imports all of TensorFlow, so this goes round it."""
    package = importlib.util.find_spec("tflite_micro")
    if package is None or not package.submodule_search_locations:
        raise SystemExit("the tflite-micro wheel is not installed")
    path = next(Path(package.submodule_search_locations[0]).rglob("_runtime.so"))
    loader = importlib.machinery.ExtensionFileLoader("_runtime", str(path))
    return loader.load_module()


def output_types(model: bytes) -> list[int]:
    """The interpreter does not even count its outputs, so this reads them from the file."""

    def number(form: str, at: int) -> int:
        return int(struct.unpack_from(form, model, at)[0])

    def follow(at: int) -> int:
        return at + number("<I", at)

    def field(table: int, index: int) -> int:
        slots = table - number("<i", table)
        is_listed = 4 + 2 * index < number("<H", slots)
        return table + number("<H", slots + 4 + 2 * index) if is_listed else table

    graph = follow(follow(field(follow(0), 2)) + 4)
    tensors, outputs = follow(field(graph, 0)), follow(field(graph, 2))
    indices = struct.unpack_from(f"<{number('<I', outputs)}i", model, outputs + 4)
    tables = [follow(tensors + 4 + 4 * index) for index in indices]
    # A field that is left out is 0.
    return [model[field(table, 1)] if field(table, 1) != table else 0 for table in tables]


def main() -> None:
    runtime = load_runtime()
    recording = runtime.PythonInterpreterConfig.kAllocationRecording
    mallopt = ctypes.CDLL(None).mallopt

    def run(model: bytes, inputs: list[Array]) -> list[Array]:
        # On a board the arena holds leftovers, which fresh zeros would hide.
        mallopt(M_PERTURB, 0x5A)
        arena_bytes = LEAST_ARENA_BYTES + 4 * (len(model) + sum(data.nbytes for data in inputs))
        try:
            interpreter = runtime.InterpreterWrapper(model, [], arena_bytes, 0, recording, 0)
        except RuntimeError:
            interpreter = runtime.InterpreterWrapper(model, [], 64 * arena_bytes, 0, recording, 0)
        types = output_types(model)
        if not set(types) <= TYPES.keys():
            raise ValueError("NumPy lacks the type of an output")
        for index, data in enumerate(inputs):
            interpreter.SetInputTensor(data, index)
        interpreter.Invoke()
        return [interpreter.GetOutputTensor(index).copy() for index in range(len(types))]

    serve("tflite-micro", run)


if __name__ == "__main__":
    main()
