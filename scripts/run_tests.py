"""Runs lit, and ends with the line `N passed, N failed, N skipped`.

usage: run_tests.py LIT TEST_BUILD_DIR [LIT_ARG...]
"""

import json
import subprocess
import sys
from pathlib import Path


def main(lit: str, folder: Path, extra: list[str]) -> int:
    results = folder / "results.json"
    results.unlink(missing_ok=True)
    suites = sorted(str(path.parent) for path in folder.glob("*/lit.site.cfg.py"))
    status = subprocess.call([lit, "-sv", "--show-unsupported", "-o", results, *extra, *suites])
    if not results.exists():
        print("lit ran no tests", file=sys.stderr)
        return status or 1

    codes = [test["code"] for test in json.loads(results.read_text())["tests"]]
    passed = codes.count("PASS")
    skipped = codes.count("UNSUPPORTED") + codes.count("SKIPPED")
    failed = len(codes) - passed - skipped - codes.count("EXCLUDED")
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if status or failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:]))
