"""Interrupts `cutidy --fix` at moments spread over a whole run, and looks at what is left."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

FILES = [Path(f"{name}.cu") for name in "abc"]
FAULTY = "#include <cstdio>\n__device__ int f(int n) { int a[n]; return a[0]; }\n"
os.environ["CUTIDY_CACHE_DIR"] = "cache"


def start(text=FAULTY):
    for file in FILES:
        file.write_text(text)
    return subprocess.Popen(["cutidy", "--fix", "-j2", *FILES], stdout=subprocess.DEVNULL,
                            stderr=subprocess.DEVNULL, start_new_session=True,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def is_alive(group):
    """Zombies do not count: in a container, nothing may collect them."""
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, member_of = status.read_text().rsplit(")", 1)[1].split()[:3]
        except OSError:
            continue
        if int(member_of) == group and state != "Z":
            return True
    return False


def expect_no_workers(run):
    patience = time.monotonic() + 60
    while is_alive(run.pid):
        assert time.monotonic() < patience, "a worker outlived the command"
        time.sleep(0.05)


began = time.monotonic()
assert start().wait() == 0
whole = time.monotonic() - began
fixed = FILES[0].read_text()
assert "local_array" in fixed

interrupted = 0
for step in range(8):
    shutil.rmtree("cache")
    run = start()
    time.sleep(whole * (step / 7) ** 2)
    # A terminal signals the whole group, and an editor the parent alone.
    (os.killpg if step % 2 else os.kill)(run.pid, signal.SIGINT)
    interrupted += run.wait() == -signal.SIGINT
    expect_no_workers(run)
    assert {file.read_text() for file in FILES} in ({FAULTY}, {fixed})
    assert not list(Path().glob(".cutidy-*"))
    assert start().wait() == 0 and {file.read_text() for file in FILES} == {fixed}
assert interrupted > 0

# A worker that would never end by itself.
os.mkfifo("never.h")
run = start('#include "never.h"\n')
with open("never.h", "w"):
    run.send_signal(signal.SIGINT)
    run.wait()
    expect_no_workers(run)
