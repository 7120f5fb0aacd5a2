"""A small LSP client, which plays the editor."""

import json
import queue
import subprocess
import threading
from pathlib import Path

PATIENCE_SECONDS = 120


def offset_of(text, position):
    lines = text.split("\n")
    column = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    before = sum(len(line) + 1 for line in lines[: position["line"]])
    return before + len(column.decode("utf-16-le"))


def write_database(folder, flags="-DSIZE=4"):
    """As CMake writes it for nvcc, with flags that Clang does not know."""
    command = (f"nvcc -forward-unknown-to-host-compiler {flags} --extended-lambda -std=c++17 "
               "--generate-code=arch=compute_90,code=[compute_90,sm_90] -x cu -c ")
    entries = [{"directory": str(folder), "file": str(file), "command": command + repr(file.name)}
               for file in sorted(folder.glob("*.cu"))]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


class Editor:
    def __init__(self, *flags):
        self.server = subprocess.Popen(["cutidy-clangd", "--log=error", *flags],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.messages = queue.Queue()
        self.texts, self.diagnostics, self.shown = {}, {}, []
        self.count = 0
        threading.Thread(target=self.read, daemon=True).start()
        self.capabilities = self.request("initialize", capabilities={})["capabilities"]
        self.notify("initialized")

    def read(self):
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            self.messages.put(json.loads(self.server.stdout.read(int(header.split(b":")[1]))))

    def notify(self, method, extra=None, **params):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **(extra or {})})
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()

    def receive(self):
        message = self.messages.get(timeout=PATIENCE_SECONDS)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            self.shown += message["params"]["diagnostics"]
        return message

    def request(self, method, **params):
        self.count += 1
        self.notify(method, {"id": self.count}, **params)
        while (message := self.receive()).get("id") != self.count or "method" in message:
            pass
        return message.get("result")

    def open(self, path):
        uri = Path(path).resolve().as_uri()
        self.texts[uri] = Path(path).read_text(encoding="utf-8")
        self.notify("textDocument/didOpen", textDocument={
            "uri": uri, "languageId": "cuda", "version": 0, "text": self.texts[uri]})
        return uri

    def wait_for(self, uri, accepts):
        """Returns our diagnostics for the file, once they are as wanted."""
        while True:
            shown = self.diagnostics.get(uri, [])
            ours = [each for each in shown if each.get("source") == "cutidy"]
            if uri in self.diagnostics and accepts([each["code"] for each in ours]):
                return ours
            self.receive()

    def edit(self, uri, edits):
        """In the buffer only, and as incremental changes."""
        ordered = sorted(edits, key=lambda edit: offset_of(self.texts[uri], edit["range"]["start"]))
        for edit in reversed(ordered):
            text = self.texts[uri]
            start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
            self.texts[uri] = text[:start] + edit["newText"] + text[end:]
        self.count += 1
        self.notify("textDocument/didChange", textDocument={"uri": uri, "version": self.count},
                    contentChanges=[{"range": edit["range"], "text": edit["newText"]}
                                    for edit in reversed(ordered)])

    def apply_fix(self, uri, diagnostic):
        actions = self.request("textDocument/codeAction", textDocument={"uri": uri},
                               range=diagnostic["range"], context={"diagnostics": [diagnostic]})
        (action,) = [each for each in actions if diagnostic in each.get("diagnostics", [])]
        for target, edits in action["edit"]["changes"].items():
            self.edit(target, edits)
        return action

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        assert self.server.wait(PATIENCE_SECONDS) == 0
