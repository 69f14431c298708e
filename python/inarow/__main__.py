"""`python -m inarow` is the command line, for where the folder of scripts is not on the PATH."""

import sys

from inarow_native import main

sys.exit(main())
