"""The `ax-audit` command."""

import sys


def main() -> int:
    """Run the command line and return its exit code."""
    try:
        if sys.argv[1:] in (["--version"], ["-V"]):  # answered before anything slow is imported
            from auditor import __version__

            print(f"ax-audit {__version__}")
            return 0
        from auditor.cli.main import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
