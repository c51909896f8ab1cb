"""The `cubewright` command, which `python -m cubewright` also runs."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command as the whole work of this process, and returns its exit status."""
    # The command handles Ctrl-C itself. Python's handler would only note it for afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["cubewright", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
