"""`python -m powargrid_lab` is the `powargrid` command."""

import sys

from powargrid_lab.cli.commands import main

sys.exit(main())
