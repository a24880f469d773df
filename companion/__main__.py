"""`python -m companion`, for when the command is not on PATH."""

import sys

from companion.cli import main

sys.exit(main())
