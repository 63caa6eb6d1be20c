"""Python processes that stand for somebody else's machine."""

import os
import subprocess
import sys

SENTENCES = ["我今天没有喝茶。", "مەن بۈگۈن چاي ئىچمىدىم.", "Wi-Fi ٢ ﺳﺎﺋﻪﺕ", "价格很好"]
OLD_TRANSFORMERS = ["transformers==4.57.1", "huggingface-hub==0.36.0", "tokenizers==0.22.1"]
# Libraries look for an optional package both ways: by importing it and by its metadata.
_HIDE = """
import sys
from importlib.metadata import Distribution

hidden, discover = {}, Distribution.discover
sys.modules.update(dict.fromkeys(hidden))
Distribution.discover = lambda **asked: iter(()) if asked.get("name") in hidden else discover(**asked)
"""


def environment(home, without=(), path=(), **settings):
    """Empty caches, no token, no network unless `settings` opens it, and no way to import `without`."""
    site = home / "site"
    site.mkdir(parents=True, exist_ok=True)
    (site / "sitecustomize.py").write_text(_HIDE.format(list(without)))
    ours = ("HF_", "HUGGING", "TRANSFORMERS_", "SENTENCE_TRANSFORMERS_", "XLSIM_")
    kept = {
        k: v for k, v in os.environ.items() if not k.startswith(ours) and not k.upper().endswith("_PROXY")
    }
    return kept | {
        "PYTHONPATH": os.pathsep.join(map(str, [site, *path])),
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "",  # or each process compiles torch again
        "HF_HOME": str(home / "hf"),
        "XLSIM_CACHE": str(home / "xlsim"),
        "HF_HUB_OFFLINE": "1",
        **settings,
    }


def python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(requirement, pytestconfig):
    """A folder that holds just this package, kept between runs."""
    target = pytestconfig.cache.mkdir("packages") / requirement.replace("==", "-")
    if not target.exists():
        python("-m", "pip", "install", "--no-deps", "--no-compile", "--target", target, requirement)
    return target
