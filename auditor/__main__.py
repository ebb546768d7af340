"""The `ax-audit` command."""

import gc
import os
import sys
from contextlib import suppress


def main() -> int:
    """Run the command line and return its exit code."""
    try:
        if sys.argv[1:] in (["--version"], ["-V"]):  # answered before anything slow is imported
            from auditor import __version__

            with suppress(OSError):  # unbuffered, so a closed pipe cannot fail again at exit
                os.write(1, f"ax-audit {__version__}\n".encode())
            return 0
        gc.set_threshold(200_000)  # a run builds many lasting objects and few cycles, so most collections find nothing
        from auditor.cli.main import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
