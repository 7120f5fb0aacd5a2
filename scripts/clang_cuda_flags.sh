#!/usr/bin/env bash
# Prints, one to a line, the flags with which Clang compiles CUDA against the
# toolkit of the nvcc on PATH.
set -euo pipefail
top=$(nvcc --dryrun -c any.cu 2>&1 | sed -n 's/^#\$ TOP=//p')
printf '%s\n' -std=c++17 "--cuda-path=$top" "-isystem$top/include/cccl" \
  --offload-arch=sm_90 -Wno-unknown-cuda-version
