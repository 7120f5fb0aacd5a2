"""Prints each #include that goes up the layers. usage: includes.py PROJECT"""

import re
import sys
from pathlib import Path

# A layer may include itself and those after it.
LAYERS = ["tool", "checks", "fixits", "fixits/edit", "analysis/threads", "analysis/state",
          "analysis/launch", "analysis/memory", "analysis/device", "analysis/flow",
          "analysis/removals", "analysis/library", "analysis/ast"]


def layer_of(path):
    around = [layer for layer in LAYERS if path.startswith(layer + "/")]
    return LAYERS.index(max(around, key=len)) if around else None


root = Path(sys.argv[1])
folders = {layer.split("/")[0] for layer in LAYERS}
for file in sorted(each for folder in folders for each in (root / folder).rglob("*")):
    if file.suffix not in (".cpp", ".h"):
        continue
    name = file.relative_to(root).as_posix()
    own = layer_of(name)
    if own is None:
        print(f"{name} is in no layer")
        continue
    for header in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE):
        if layer_of(header) is not None and layer_of(header) < own:
            print(f"{name} includes {header}")
