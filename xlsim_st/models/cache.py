"""Where assembled models and fetched sources are kept."""

import os
from pathlib import Path


def cache_root() -> Path:
    """`XLSIM_CACHE`, or else `xlsim` in the user's cache folder."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "xlsim"
    return Path(os.environ.get("XLSIM_CACHE") or default)
