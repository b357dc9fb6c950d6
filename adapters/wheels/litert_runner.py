"""Runs cases on the ai-edge-litert wheel."""

import argparse

from ai_edge_litert.interpreter import Interpreter, OpResolverType
from etalon_runner import Array, serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", action="store_true", help="in place of XNNPACK")
    reference = parser.parse_args().reference
    kernels = OpResolverType.BUILTIN_REF if reference else OpResolverType.AUTO

    def run(model: bytes, inputs: list[Array]) -> list[Array]:
        interpreter = Interpreter(
            model_content=model, num_threads=1, experimental_op_resolver_type=kernels
        )
        interpreter.allocate_tensors()
        for detail, data in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(detail["index"], data.reshape(detail["shape"]))
        interpreter.invoke()
        return [interpreter.get_tensor(end["index"]) for end in interpreter.get_output_details()]

    serve("litert-reference" if reference else "litert", run)


if __name__ == "__main__":
    main()
