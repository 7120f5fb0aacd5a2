"""Prints which headers still arrive through other headers in CUDA 13.

usage: implied_includes.py --new NVCC [--new NVCC ...] [--ccbin COMPILER] [--scanner PROGRAM]

The output is analysis/removals/data/cuda-13-includes.yaml. Give one nvcc for each release of
CUDA 13. The host compiler must use libstdc++. Nothing is compiled.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    """A header to include, and the names that users write from it."""

    header: str
    names: list[str]
    # The names are usable after any one of these files.
    declared_in: list[str]


def need(header: str, prefix: str, names: str, inner: str = "") -> Need:
    return Need(header, [prefix + name for name in names.split()], [header, *inner.split()])


def thrust(stem: str, names: str, inner: str = "") -> Need:
    return need(f"thrust/{stem}.h", "thrust::", names, inner)


# Some header brought each of these in a release of CUDA 12, and does not in 13.0 or 13.2.
# A name that also arrives without the files of its entry would raise false alarms, and is left
# out: thrust::get comes with thrust/pair.h too, and thrust::swap with the containers.
NEEDS = [
    thrust("addressof", "addressof"),
    thrust("advance", "advance next prev"),
    thrust("copy", "copy copy_n", "thrust/detail/copy.h"),
    thrust("distance", "distance"),
    thrust("execution_policy", "device host"),
    thrust("extrema", "min_element max_element minmax_element"),
    thrust("fill", "fill fill_n"),
    thrust("for_each", "for_each for_each_n"),
    thrust("functional", """plus minus multiplies divides modulus negate square equal_to
           not_equal_to greater less greater_equal less_equal logical_and logical_or logical_not
           bit_and bit_or bit_xor maximum minimum"""),
    thrust("generate", "generate generate_n"),
    thrust("iterator/counting_iterator", "counting_iterator make_counting_iterator"),
    thrust("iterator/discard_iterator", "discard_iterator make_discard_iterator"),
    thrust("iterator/iterator_adaptor", "iterator_adaptor"),
    thrust("iterator/iterator_facade", "iterator_facade"),
    thrust("iterator/permutation_iterator", "permutation_iterator make_permutation_iterator"),
    thrust("iterator/reverse_iterator", "reverse_iterator make_reverse_iterator"),
    thrust("iterator/tabulate_output_iterator",
           "tabulate_output_iterator make_tabulate_output_iterator"),
    thrust("iterator/transform_iterator", "transform_iterator make_transform_iterator"),
    thrust("iterator/zip_iterator", "zip_iterator make_zip_iterator"),
    thrust("pair", "pair make_pair"),
    thrust("reduce", "reduce reduce_by_key"),
    thrust("replace", "replace replace_if replace_copy replace_copy_if"),
    thrust("reverse", "reverse reverse_copy"),
    thrust("scan", "inclusive_scan exclusive_scan inclusive_scan_by_key exclusive_scan_by_key"),
    thrust("scatter", "scatter scatter_if"),
    thrust("swap", "swap_ranges"),
    thrust("system_error", "system_error", "thrust/system/system_error.h"),
    thrust("transform", "transform transform_if"),
    thrust("transform_reduce", "transform_reduce"),
    thrust("tuple", "tuple make_tuple tie"),
    thrust("uninitialized_fill", "uninitialized_fill uninitialized_fill_n"),
    thrust("zip_function", "zip_function make_zip_function"),
    need("cooperative_groups.h", "cooperative_groups::",
         "this_thread_block this_grid grid_group tiled_partition coalesced_threads"),
    need("algorithm", "std::", """sort stable_sort partial_sort nth_element is_sorted find find_if
         count count_if for_each transform generate generate_n reverse rotate unique remove_if
         replace copy_if copy_n all_of any_of none_of min_element max_element minmax_element
         upper_bound binary_search merge partition shuffle clamp""", "bits/stl_algo.h"),
    need("array", "std::", "array"),
    need("chrono", "std::chrono::", """duration duration_cast time_point steady_clock system_clock
         high_resolution_clock seconds milliseconds microseconds nanoseconds""", "bits/chrono.h"),
    *(need(f"cub/{level.lower()}/{level.lower()}_{stem}.cuh", "cub::",
           level + stem.title().replace("_", ""))
      for level, stems in [
          ("Warp", "reduce scan"),
          ("Block", "discontinuity exchange histogram load radix_sort reduce scan store"),
          ("Device", "histogram merge_sort partition radix_sort reduce scan select")]
      for stem in stems.split()),
    need("cassert", "", "assert", "assert.h"),
    thrust("host_vector", "host_vector"),
    need("cstdio", "", "fprintf sprintf snprintf puts fopen fclose fflush stdout stderr",
         "stdio.h"),
    need("functional", "std::", "function", "bits/std_function.h"),
    need("iostream", "std::", "cout cerr clog cin"),
    need("memory", "std::", "unique_ptr make_unique shared_ptr make_shared", "bits/unique_ptr.h"),
    need("stdexcept", "std::", "runtime_error logic_error invalid_argument out_of_range"),
    need("string", "std::", "string to_string stoi", "bits/basic_string.h"),
    need("tuple", "std::", "tuple make_tuple tie"),
    need("unordered_map", "std::", "unordered_map", "bits/unordered_map.h"),
    need("vector", "std::", "vector", "bits/stl_vector.h"),
]

TOOLKIT_ROOTS = """
    thrust/*.h thrust/iterator/*.h thrust/random/*.h thrust/mr/*.h thrust/system/*.h
    thrust/system/cuda/*.h thrust/system/cpp/*.h thrust/system/omp/*.h thrust/type_traits/*.h
    cub/*.cuh cub/block/*.cuh cub/warp/*.cuh cub/device/*.cuh cub/thread/*.cuh cub/iterator/*.cuh
    cub/grid/*.cuh cuda/* cuda/std/* cooperative_groups.h cooperative_groups/*.h
    cuda*.h cublas*.h cufft*.h curand*.h cusolver*.h cusparse*.h cuComplex.h mma.h nvfunctional
    nvtx3/*.hpp
""".split()

STANDARD_ROOTS = """
    algorithm any array atomic bitset cassert ccomplex cctype cerrno cfenv cfloat charconv chrono
    cinttypes climits clocale cmath codecvt complex condition_variable csetjmp csignal cstdarg
    cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype deque exception
    execution filesystem forward_list fstream functional future initializer_list iomanip ios iosfwd
    iostream istream iterator limits list locale map memory memory_resource mutex new numeric
    optional ostream queue random ratio regex scoped_allocator set shared_mutex sstream stack
    stdexcept streambuf string string_view system_error thread tuple type_traits typeindex typeinfo
    unordered_map unordered_set utility valarray variant vector assert.h complex.h ctype.h errno.h
    inttypes.h locale.h malloc.h math.h memory.h pthread.h signal.h stdio.h stdlib.h string.h
    tgmath.h time.h unistd.h wchar.h bits/stdc++.h
""".split()

# These are empty in nvcc's default dialect.
CXX20_ROOTS = """
    barrier bit compare concepts latch numbers ranges semaphore span stop_token syncstream
""".split()


def output(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def scan(scanner: str, command: list[str], sources: list[str]) -> list[set[str] | None]:
    """The files that each source reads, or None where the preprocessor rejects it.

    One run of clang-scan-deps takes a tenth of the time of a run of "g++ -M" for each source.
    """
    with tempfile.TemporaryDirectory() as folder:
        database = []
        for index, source in enumerate(sources):
            path = Path(folder, f"{index}.cpp")
            path.write_text(source)
            database.append({"directory": folder, "file": str(path),
                             "arguments": [*command, "-c", str(path), "-o", f"{index}.o"]})
        listing = Path(folder, "compile_commands.json")
        listing.write_text(json.dumps(database))
        done = subprocess.run([scanner, "-j", "1", "-compilation-database", str(listing)],
                              capture_output=True, text=True)
    rules = (line.partition(": ") for line in done.stdout.replace("\\\n", " ").splitlines())
    read = {target: {os.path.normpath(file) for file in re.split(r"(?<!\\) +", files.strip())}
            for target, _, files in rules}
    if not read:
        raise subprocess.CalledProcessError(done.returncode, [scanner], stderr=done.stderr)
    return [read.get(f"{index}.o") for index in range(len(sources))]


class Toolkit:
    """Preprocesses with the macros and the search path of one nvcc and its host compiler."""

    def __init__(self, nvcc: str, ccbin: str, scanner: str) -> None:
        self.scanner = scanner
        plan = output(nvcc, "-ccbin", ccbin, "--dryrun", "-x", "cu", "-c", os.devnull)
        # Each step is "#$ COMPILER FLAGS INPUT -o OUTPUT".
        steps = [shlex.split(line)[1:-3] for line in plan.splitlines() if " -E " in line]
        if len(steps) != 2:
            sys.exit(f"{nvcc} shows no host and device pass under --dryrun; give an nvcc")
        host, device = sorted(steps, key=lambda step: "-D__CUDA_ARCH__=" in " ".join(step))

        search = output(*host, "-v", "-M", os.devnull)
        listed = search.partition("<...> search starts here:\n")[2].partition("End of search")[0]
        self.search = [Path(line.strip()).resolve() for line in listed.splitlines()]
        self.ccbin = host[0]
        self.host, self.device = ([flag for flag in step if flag.startswith("-D")]
                                  for step in (host, device))

        own = [folder for folder in self.search
               if (folder / "cuda_runtime.h").exists() or (folder / "thrust").is_dir()]
        self.roots = sorted({str(path.relative_to(folder))
                             for folder in own for pattern in TOOLKIT_ROOTS
                             for path in folder.glob(pattern)
                             if path.is_file() and not path.name.startswith("_")}
                            | set(STANDARD_ROOTS))

    def read(self, macros: list[str], roots: list[str], *dialect: str) -> dict[str, set[str]]:
        """The files that a .cu file reads with each root that the preprocessor accepts."""
        sources = [f"#include <cuda_runtime.h>\n#include <{root}>\n" for root in roots]
        predefined = re.findall(r"^#define (\S+) ?(.*)",
                                output(self.ccbin, *dialect, "-dM", "-E", "-x", "c++", os.devnull),
                                re.MULTILINE)
        command = ["clang++", "-undef", "-nostdinc", "-w", *dialect, *macros,
                   *(f"-D{name}={value}" for name, value in predefined),
                   *(f"-isystem{folder}" for folder in self.search)]
        results = scan(self.scanner, command, sources)
        return {root: files for root, files in zip(roots, results) if files is not None}

    def usable(self, files: set[str]) -> set[str]:
        """The headers whose names the files declare."""
        return {each.header for each in NEEDS
                if any(str(folder / file).replace(" ", "\\ ") in files
                       for file in each.declared_in for folder in self.search)}


def measure(toolkits: list[Toolkit]) -> dict[str, set[str]]:
    """What each root brings in every toolkit that has it."""
    brings: dict[str, set[str]] = {}
    for toolkit in toolkits:
        found = [("nvcc", files) for macros in (toolkit.host, toolkit.device)
                 for files in toolkit.read(macros, ["cuda_runtime.h"]).values()]
        found += toolkit.read(toolkit.host, toolkit.roots).items()
        found += toolkit.read(toolkit.host, CXX20_ROOTS, "-std=c++20").items()
        for root, files in found:
            headers = toolkit.usable(files)
            brings[root] = brings.get(root, headers) & headers
    rejected = {root for toolkit in toolkits for root in toolkit.roots} - brings.keys()
    if rejected:
        print("left out, as no toolkit accepts them:", *sorted(rejected), file=sys.stderr)
    return brings


def wrapped(line: str) -> str:
    return textwrap.fill(line, 100, subsequent_indent=" " * 6,
                         break_long_words=False, break_on_hyphens=False)


def table(brings: dict[str, set[str]]) -> str:
    lines = ["# Generated by scripts/implied_includes.py; do not edit.", "needs:"]
    lines += [f"  - {{header: {each.header}, names: [{', '.join(each.names)}]}}" for each in NEEDS]
    groups: dict[tuple[str, ...], list[str]] = {}
    for root, headers in sorted(brings.items()):
        if headers - {root}:
            groups.setdefault(tuple(sorted(headers)), []).append(root)
    lines.append("brings:")
    for shared, roots in groups.items():
        rest = [header for header in shared if [header] != roots]
        lines += [f"  - from: [{', '.join(roots)}]", f"    headers: [{', '.join(rest)}]"]
    return "\n".join(map(wrapped, lines))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--new", action="append", required=True, metavar="NVCC",
                        help="the nvcc of a CUDA 13 release; may be repeated")
    parser.add_argument("--ccbin", default="g++", metavar="COMPILER", help="the host compiler")
    parser.add_argument("--scanner", default="clang-scan-deps-22", metavar="PROGRAM",
                        help="LLVM's clang-scan-deps")
    arguments = parser.parse_args()
    try:
        toolkits = [Toolkit(nvcc, arguments.ccbin, arguments.scanner) for nvcc in arguments.new]
        print(table(measure(toolkits)))
    except OSError as error:
        return f"cannot run {error.filename}: {error.strerror}"
    except subprocess.CalledProcessError as error:
        return f"{error.cmd[0]} failed: {error.stderr.strip()}"
    return None


if __name__ == "__main__":
    sys.exit(main())
