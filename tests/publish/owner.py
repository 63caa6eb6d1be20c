"""The owner's machine: runs one command for each line read, on the tiny models and corpora.

It is a process of its own because the Hub's client reads HF_ENDPOINT when it is imported.
"""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from hub_card.dataset import builder, supplement
from tests.dataset.tiny_corpora import tiny_corpora
from training.publish import __main__ as publish
from training.publish import models
from xlsim_st import cli
from xlsim_st.models import shipped
from xlsim_st.runtime import encoders

if __name__ == "__main__":
    shipped.DELTAS, models.QUALITY = Path("deltas"), Path("quality.json")
    files, written = tiny_corpora(Path("corpora").resolve()), list(builder.written_records())[::40]
    publish.Files = lambda *_, **__: files
    builder.written_records = lambda: written
    words, queries = supplement.written_words()[:20], list(supplement.written_queries())[:20]
    supplement.written_words, supplement.written_queries = lambda: words, lambda: queries
    for line in sys.stdin:
        (program, *arguments), settings = json.loads(line)
        os.environ.update(settings)
        encoders._remembered.cache_clear()  # as in a new process
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = {"publish": publish.main, "xlsim": cli.main}[program](arguments)
        print(json.dumps([status, out.getvalue(), err.getvalue()]), flush=True)
