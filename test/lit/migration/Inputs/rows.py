"""Takes each row of a table of removals to cutidy and to nvcc, in the current folder.

usage: rows.py TABLE NVCC [NVCC_FLAG...]

With CUDA 13, nvcc must reject each old form. With CUDA 12, it must accept the old forms that
have a fix. With either, cutidy must report every name, and nvcc must accept what it fixes.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

INPUTS = Path(__file__).parent
FLAGS = ["-std=c++17", "-arch=sm_90"]
table, nvcc, *nvcc_flags = sys.argv[1:]
nvcc = shutil.which(nvcc)
is_new = "release 12." not in subprocess.check_output([nvcc, "--version"], text=True)
faults = []


def read_rows():
    text = Path(table).read_text().split("\nremovals:\n")[1].split("\nhelpers:\n")[0]
    for row in re.split(r"(?m)^  - ", text)[1:]:
        kind = re.search(r"kind: (\w+)", row)
        yield {"kind": kind[1] if kind else "name",
               "names": re.findall(r"[^\s,]+", re.search(r"names: \[(.*?)\]", row, re.S)[1]),
               "is_form": bool(re.search(r"arguments:|shown-by:", row)),
               "has_fix": "fixes:" in row}


def lint(file, *options):
    done = subprocess.run(["cutidy", "--checks=-*,cutidy-removed-api", "--format=json", *options,
                           file, "--", nvcc, *FLAGS], capture_output=True, text=True)
    if done.returncode > 1:
        faults.append(f"{file} was not analysed: {done.stderr}")
    return [(each["line"], each["message"]) for each in json.loads(done.stdout)["findings"]]


def lines_with_errors(file):
    done = subprocess.run([nvcc, *FLAGS, *nvcc_flags, "-isystem", "gone", "-w", "-c", file,
                           "-Xcudafe", "--error_limit=1000"], capture_output=True, text=True)
    lines = {int(line) for line in re.findall(re.escape(file) + r"[(:](\d+)\S* error", done.stderr)}
    return lines or ({0} if done.returncode else set())


def compare(file):
    """Under CUDA 13, the lines with a finding are those that nvcc rejects."""
    found = lint(file)
    text = Path(file).read_text().splitlines()
    if is_new:
        rejected = lines_with_errors(file)
        faults.extend(f"{file}:{line}: nvcc accepts it" for line, _ in found
                      if line not in rejected and not text[line - 1].startswith("#")
                      and "// compiles" not in text[line - 1])
    return found


shutil.rmtree("gone", ignore_errors=True)
rows = list(read_rows())
headers = [name for row in rows if row["kind"] == "header" for name in row["names"]]
macros = [name for row in rows if row["kind"] in ("macro", "test", "setting")
          for name in row["names"]]
plain = [name for row in rows if row["kind"] == "name" and not row["is_form"]
         and not row["has_fix"] for name in row["names"]]
for name in ["fixable.cu", "by_hand.cu"]:
    shutil.copy(INPUTS / name, name)
prologue = "".join(line for line in Path("by_hand.cu").read_text().splitlines(keepends=True)
                   if line.startswith("#include") and not any(name in line for name in headers))

if is_new:
    Path("absent.cu").write_text(
        prologue + "".join(f"#if __has_include(<{name}>)\n#error {name}\n#endif\n"
                           for name in headers)
        + "".join(f"#ifdef {name}\n#error {name}\n#endif\n" for name in macros))
    faults += [f"absent.cu:{line}: it is still there" for line in lines_with_errors("absent.cu")]
    # A header that is missing would end the compilation.
    for name in headers:
        Path("gone", name).parent.mkdir(parents=True, exist_ok=True)
        Path("gone", name).touch()
Path("gone").mkdir(exist_ok=True)
Path("names.cu").write_text(
    prologue + "".join(f"#include <{name}>\n" for name in headers)
    + "".join(f"#if {name}(0)\n#endif\n" for name in macros)
    + "".join(f"namespace n{i} {{ using {'' if ':' in name else '::'}{name}; }}\n"
              for i, name in enumerate(plain)))
found = [message for _, message in lint("names.cu")]
if is_new:
    Path("names.cu").write_text(re.sub(r"#if .*\n#endif\n", "", Path("names.cu").read_text()))
    compare("names.cu")
else:
    faults += [f"fixable.cu:{line}: CUDA 12 rejects it" for line in lines_with_errors("fixable.cu")]
found += [message for _, message in compare("by_hand.cu")]
fixable = [message for _, message in compare("fixable.cu")]

# CUDA 12.6 came before some of the forms, and a library may not be installed.
left_out = " ".join(re.findall(r"(?s)#if .*?#endif", Path("fixable.cu").read_text()))
for row in rows:
    for name in row["names"]:
        word = re.compile(rf"['<:]{re.escape(name)}['>:]")
        among = fixable if row["has_fix"] else found
        if not any(word.search(message.split(";")[0]) for message in among) and (
                name not in left_out or (is_new and "CUFFT" not in name)):
            faults.append(f"{name} was not reported")

shutil.rmtree("gone")
faults += [f"fixable.cu:{line}: no fix: {message}"
           for line, message in lint("fixable.cu", "--fix", "--fix-notes")]
faults += [f"fixable.cu:{line}: nvcc rejects the fix" for line in lines_with_errors("fixable.cu")]
print(*faults, f"{len(rows)} rows, {sum(len(row['names']) for row in rows)} names, "
      f"{len(faults)} faults", sep="\n")
sys.exit(bool(faults))
