"""Compares the macros that cutidy defines for device code with those of `nvcc -dryrun`."""

import re
import shlex
import subprocess

FLAGS = [
    "", "-arch=sm_80", "-arch=compute_86", "-arch=sm_90a", "-arch=all", "-arch=all-major",
    "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90",
    "-rdc=true", "-dc", "-dlto", "-ewp", "-G", "--extended-lambda", "--expt-relaxed-constexpr",
    "--default-stream per-thread", "--use_fast_math", "-std=c++20",
]


def macros(words):
    found = dict((word[2:] + "=1").split("=")[:2] for word in words if word.startswith("-D"))
    return {name: value for name, value in found.items() if not name.startswith("__CUTIDY_")}


def run(*command):
    return subprocess.run(command, check=True, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout.splitlines()


for flags in FLAGS:
    words = flags.split() + ([] if flags == "-dc" else ["-c"])
    passes = [macros(shlex.split(line)) for line in run("nvcc", "-dryrun", *words, "empty.cu")
              if re.search(r"-D__CUDA_ARCH__=\d+ .* -E ", line)]
    theirs = max(passes, key=lambda each: (int(each["__CUDA_ARCH__"]), len(each)))
    ours = macros(run("cutidy", "--print-clang-flags", "empty.cu", "--", *words))
    assert ours == theirs, (flags, set(ours.items()) ^ set(theirs.items()))
