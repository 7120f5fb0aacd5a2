"""usage: project.py with-clangd | alone"""

import sys
from pathlib import Path

from editor import Editor, write_database

has_clangd = sys.argv[1] == "with-clangd"
write_database(Path.cwd())
editor = Editor() if has_clangd else Editor("--clangd=none")

# The header's fault shows only in the file that uses it, which is not open.
header = editor.open("ticket.cuh")
(finding,) = editor.wait_for(header, lambda codes: codes == ["cutidy-mutated-state"])
assert finding["range"]["start"] == {"line": 2, "character": 48}, finding
source = editor.open("main file.cu")
assert finding["relatedInformation"][0]["location"]["uri"] == source

if has_clangd:
    line = editor.texts[source].split("\n")[3]
    place = {"line": 3, "character": line.index("Ticket")}
    found = editor.request("textDocument/definition", textDocument={"uri": source}, position=place)
    assert found[0]["uri"] == header, found

action = editor.apply_fix(header, finding)
assert set(action["edit"]["changes"]) == {header, source}
editor.wait_for(header, lambda codes: not codes)
assert not [each for each in editor.shown if each["severity"] == 1], editor.shown

write_database(Path.cwd(), "-DSIZE=n")
editor.wait_for(source, lambda codes: codes == ["cutidy-device-vla"])

start = {"line": 0, "character": 0}
editor.edit(source, [{"range": {"start": start, "end": start}, "newText": "not C++;\n"}])
editor.wait_for(source, lambda codes: "clang-diagnostic-error" in codes)
editor.quit()
