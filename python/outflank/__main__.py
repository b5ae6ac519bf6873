"""The `outflank` command, which is the same code as the Rust program."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler only sets a flag, which nothing would look at until the command ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Under a name that holds "edax", the command takes Edax's place.
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
