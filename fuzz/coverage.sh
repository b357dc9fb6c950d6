#!/usr/bin/env bash
# Reports which lines and branches of kernels/ and runtime/ the vectors and the corpus reach, and
# writes each file with its counts to out/coverage. Its arguments are the replay program's command.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
program=$(realpath "$1")
LLVM_PROFILE_FILE=$work/counts.profraw "$@"
llvm-profdata-19 merge "$work/counts.profraw" -o "$work/counts.profdata"

cd "$BUILD_WORKSPACE_DIRECTORY"
arguments=("$program" -instr-profile="$work/counts.profdata" -path-equivalence="/proc/self/cwd,$PWD")
llvm-cov-19 show "${arguments[@]}" -show-branches=count -show-instantiations=false -show-expansions \
  -output-dir=out/coverage kernels runtime
llvm-cov-19 report "${arguments[@]}" -show-region-summary=false kernels runtime
