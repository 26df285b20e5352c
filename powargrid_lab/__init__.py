"""A Jupyter workbench for studying and teaching game AI. Start with `Match`."""

import sys

import lazy_loader

from powargrid_lab.util.version import __version__ as __version__

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    from powargrid_lab.api import magics

    magics.register(_shell)
