"""What the endpoints share: the model, and the indexes by name."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from xlsim_st.errors import InputError
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.server.judging import SharedMeaning
from xlsim_st.server.worker import SharedEncoder, Worker
from xlsim_st.tasks.search import Index


def index_names(folders: Iterable[Path]) -> dict[str, Path]:
    """Each is known by the last part of its path."""
    named: dict[str, Path] = {}
    for folder in folders:
        name = os.path.basename(os.path.abspath(folder))
        if named.setdefault(name, folder).resolve() != folder.resolve():
            raise InputError(f"--index {named[name]} and {folder} would both be named {name}; rename one")
    return named


def without_folders(text: str, folders: Iterable[str | Path]) -> str:
    """With the paths in these folders cut to what follows the folder."""
    for folder in sorted(map(str, folders), key=len, reverse=True):
        if os.path.dirname(folder) != folder:  # the root is no secret
            text = re.sub(re.escape(folder) + r"[\\/]", "", text)
    return text


class Service:
    def __init__(self, encoder: Encoder, indexes: Sequence[Path] = ()) -> None:
        named = index_names(indexes)
        self.worker = Worker(encoder)
        self.encoder = SharedEncoder(self.worker)
        self.indexes = {name: Index(folder, self.encoder) for name, folder in named.items()}
        paths = [folder.absolute() for folder in indexes]
        if os.path.exists(encoder.name):
            paths += [Path(encoder.name), Path(encoder.name).resolve()]
        self._private = [path.parent for path in paths if path.parent.name]
        self.model = Path(encoder.name).resolve().name if os.path.exists(encoder.name) else encoder.name

    @cached_property
    def meaning(self) -> SharedMeaning:
        """Made at first use, since a model without thresholds can still embed and search."""
        return SharedMeaning(self.encoder)

    def index(self, name: str | None) -> Index:
        """The one of that name, or the only one."""
        served = ", ".join(self.indexes)
        if not served:
            raise HTTPException(404, "no index is served; start the server with --index DIR")
        if name is None and len(self.indexes) > 1:
            raise HTTPException(422, f"index: name one of {served}")
        if name is not None and name not in self.indexes:
            raise HTTPException(404, f"index: none has that name; the indexes are {served}")
        return self.indexes[served if name is None else name]

    def public(self, message: str) -> str:
        return without_folders(message, self._private)


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
