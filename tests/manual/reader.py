"""Paste a guide's code blocks into a terminal, in order."""

import re
import signal

from harness.manual import examples


class Reader:
    """A reader takes a guide's code blocks in order. Each call names some text that the next block must have."""

    def __init__(self, page, user, cleanup):
        self.user, self.folder, self.blocks = user, user.folder, examples(page, "sh|python")
        self._cleanup = cleanup

    def take(self, holding):
        """Return the next block."""
        block = self.blocks.pop(0)
        assert holding in block
        return block

    def paste(self, holding):
        """Run the next block in terminal 2, and return its standard output."""
        return type_into_terminal(self.user, self.take(holding))

    def type(self, script):
        """Run a script of the test's own in terminal 2, and return its standard output."""
        return type_into_terminal(self.user, script)

    def start_service(self, holding="./run up"):
        """Run the next block in terminal 1, and return what it has printed once the service is ready."""
        self._service = self._cleanup.enter_context(self.user.serving(self.take(holding)))
        return self._service.log.read_text()

    def press_ctrl_c(self):
        """Stop the service in terminal 1."""
        self._service.popen.send_signal(signal.SIGINT)
        assert self._service.popen.wait(60) == 0


def type_into_terminal(user, script):
    """Run a script with the shell variables of the user's earlier scripts. Only `export` exports one."""
    names = re.findall(r"\b([A-Z_]+)=", script)
    save = [f"declare -p {name} >> .variables" for name in names]
    return user.shell("\n".join(["touch .variables", "source ./.variables", script, *save]))
