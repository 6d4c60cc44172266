"""The IPython that is running this code, if one is."""

import sys
from typing import Any


def running_shell() -> Any:
    """IPython's, or None. It is looked up and not imported, so that NumPy alone is enough."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
