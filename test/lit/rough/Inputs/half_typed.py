"""Lints damaged copies of sources, as an editor sends them, and fails on a crash or a hang."""

import argparse
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(r"\s+|//.*|#.*|\w+|.")


def damage(text, chance):
    tokens = TOKEN.findall(text)
    code = [at for at, token in enumerate(tokens) if token.strip() and token[0] not in "/#"]
    for at in chance.choices(code, k=chance.choice([1, 1, 2, 5, 20])):
        tokens[at] = ""
    return "".join(tokens[:chance.choice(code)] if chance.random() < 0.25 else tokens)


def lint_copies(source, options):
    """Returns the lines that tell of a fault of ours, and the number of findings."""
    chance = random.Random(f"{options.seed} {source.name}")
    copies = [Path(f"{source.stem}-{number}.cu") for number in range(options.copies)]
    for copy in copies:
        copy.write_text(damage(source.read_text(), chance))
    for header in [*source.parent.glob("*.h"), *source.parent.glob("*.cuh")]:
        shutil.copy(header, ".")
    run = subprocess.run(["cutidy", "--diff", "--fix-notes", "--timeout=300", *copies, "--",
                          "--extended-lambda"], capture_output=True, text=True, errors="replace")
    faults = re.findall(r".*(?:analysis crashed|analysis was killed|took more than"
                        r"|Sanitizer|runtime error:).*", run.stderr)
    if run.returncode not in (0, 1, 2):
        faults.append(f"exit code {run.returncode} on the copies of {source}")
    return faults, run.stderr.count("[cutidy-") + run.stdout.count("\n@@")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--copies", type=int, default=4)
parser.add_argument("sources", type=Path, nargs="+")
options = parser.parse_args()
results = [lint_copies(source, options) for source in options.sources
           if not source.name.endswith(".fixed.cu")]
faults = [fault for found, _ in results for fault in found]
findings = sum(count for _, count in results)
print(f"{len(results) * options.copies} copies, {findings} findings and fixes", *faults, sep="\n")
# With no finding, the checks would not have met the damage.
sys.exit(bool(faults) or findings == 0)
