"""`python -m keysift`."""

import sys

from keysift.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
