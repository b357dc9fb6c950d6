"""Prints LiteRT's best time for one warm invoke, in nanoseconds, on one thread.

Usage: litert_timer.py EMPTY_MODEL MODEL INPUT.npy...

EMPTY_MODEL has no operators. Its time is the cost of the call from Python, and is subtracted.
Exit status 3 means that LiteRT refuses the model.
"""

import sys
import time

import numpy as np
from ai_edge_litert.interpreter import Interpreter

SECONDS = 0.1


def best_nanoseconds(model: str, input_paths: list[str]) -> float:
    interpreter = Interpreter(model_path=model, num_threads=1)
    interpreter.allocate_tensors()
    for detail, path in zip(interpreter.get_input_details(), input_paths, strict=False):
        interpreter.set_tensor(detail["index"], np.load(path).reshape(detail["shape"]))
    invoke = interpreter.invoke
    invoke()
    best = float("inf")
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        start = time.perf_counter_ns()
        invoke()
        best = min(best, time.perf_counter_ns() - start)
    return best


def main() -> int:
    empty, model, *inputs = sys.argv[1:]
    call = best_nanoseconds(empty, [])
    try:
        total = best_nanoseconds(model, inputs)
    except (RuntimeError, ValueError):
        return 3
    print(max(total - call, 1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
