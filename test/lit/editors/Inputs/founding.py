"""Each program gets its finding, and loses it to the code action."""

from pathlib import Path

from editor import Editor, write_database

write_database(Path.cwd())
editor = Editor()
for file in sorted(Path.cwd().glob("*.cu")):
    check = "cutidy-" + file.name.split("--")[0]
    on_disk = file.read_text()
    uri = editor.open(file)
    left = editor.wait_for(uri, lambda codes: check in codes)
    while left:
        editor.apply_fix(uri, left[0])
        left = editor.wait_for(uri, lambda codes: len(codes) < len(left))
    assert editor.texts[uri] != on_disk == file.read_text()
    editor.notify("textDocument/didClose", textDocument={"uri": uri})
    print("fixed", check)
assert not [each for each in editor.shown if each["severity"] == 1], editor.shown
editor.quit()
