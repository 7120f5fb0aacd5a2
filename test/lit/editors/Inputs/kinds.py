"""usage: kinds.py CHECK... Each CHECK.cu gets findings of that check alone."""

import sys

from editor import Editor

editor = Editor("--clangd=none")
for check in sys.argv[1:]:
    uri = editor.open(check + ".cu")
    editor.wait_for(uri, lambda codes: set(codes) == {"cutidy-" + check})
    editor.notify("textDocument/didClose", textDocument={"uri": uri})
editor.quit()
