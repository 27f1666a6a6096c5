"""The `whowins` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on this process's arguments, and gives its exit status."""
    # Python's handler would only note a Ctrl-C, for a time when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(["whowins", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
