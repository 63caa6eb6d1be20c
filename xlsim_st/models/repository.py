"""A model that the user names by its Hub id."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.models import cache, hub, judge_file, onnx_folder, shipped

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_EXPORT = (onnx_folder.GRAPH, onnx_folder.WEIGHTS, onnx_folder.TOKENIZER, judge_file.NAME)
_NOT_FOR_TORCH = [f"{onnx_folder.PUBLISHED}/*", "onnx/*", "openvino/*", "checkpoint-*", "last-checkpoint/*"]


def is_remote(model: str | Path) -> bool:
    """Whether a name that is no shipped model is a Hub id. Otherwise it is a folder, or it is refused."""
    if model and Path(model).is_dir():
        return False
    if isinstance(model, str) and _HUB_ID.fullmatch(model):
        return True
    raise InputError(
        f"expected the model to be {', '.join(shipped.NAMES)}, a folder, or a Hub id such as org/name, "
        f"got {str(model)!r}"
    )


class Repository:
    """The user's token is sent only where the Hub refuses the model without it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._token: bool | None = False
        self._about = self._ask()
        if self._token is None:
            self._about = self._ask()
        if self._about and self._about.gated:
            self._token = None

    def _ask(self) -> Any:
        from huggingface_hub import errors, model_info

        try:
            return model_info(self.name, files_metadata=True, token=self._token, timeout=30)
        except errors.RepositoryNotFoundError:
            self._token = None
        except Exception:  # out of reach, which leaves what is in the cache
            pass
        return None

    def _fetch(self, wanted: Sequence[str], unwanted: Sequence[str] = ()) -> Path:
        try:
            return hub.snapshot(
                self.name,
                wanted if self._about else [],  # offline, whatever the cache holds has to do
                self._token,
                ignore_patterns=list(unwanted),
                cache_dir=os.environ.get("SENTENCE_TRANSFORMERS_HOME"),
                local_files_only=not self._about,
            )
        except Exception as error:  # the Hub's client raises those of its HTTP library too
            if self._about:
                cause = f"its download failed ({hub.cause(error)})"
            elif self._token is None:
                cause = "no folder has that name, nor has the Hub. For a private model, run `hf auth login`"
            else:
                cause = "no folder has that name. If the Hub is out of reach, set HF_ENDPOINT to a mirror"
            raise InputError(f"could not load the model {self.name}: {cause}") from error

    def torch_folder(self) -> Path:
        """Settings, tokenizer and safetensors: neither code nor pickles."""
        return self._fetch(["*.json", "*.txt", "*.model", "*.safetensors"], _NOT_FOR_TORCH)

    def _made_from(self, root: Path, export: Path) -> bool:
        """Whether the export is of the model beside it, and not left over from before a fine-tuning."""
        if not self._about:
            return (export / onnx_folder.GRAPH).exists()  # it was compared before it was fetched
        large = {file.rfilename: file.lfs.sha256 for file in self._about.siblings if file.lfs}
        try:
            source = json.loads((export / onnx_folder.SETTINGS).read_bytes())["source"]
            return all((large.get(name) or hub.sha256(root / name)) == was for name, was in source.items())
        except (OSError, ValueError, KeyError):
            return False

    def is_export(self) -> bool:
        return onnx_folder.is_export(self._fetch([onnx_folder.SETTINGS]))

    def _fetch_export(self) -> Path | None:
        root = self._fetch(["*.json"], _NOT_FOR_TORCH[1:])
        if onnx_folder.is_export(root):
            return self._fetch(_EXPORT)
        if onnx_folder.is_export(inner := root / onnx_folder.PUBLISHED) and self._made_from(root, inner):
            return self._fetch([f"{onnx_folder.PUBLISHED}/{name}" for name in _EXPORT]) / inner.name
        return None

    def export_folder(self) -> Path | None:
        """Its ONNX export, if the repository is one or was published with one."""
        if not (source := self._fetch_export()):
            return None
        # The Hub's cache holds links, and onnxruntime reads no weights that lie outside the graph's folder.
        files = [path for name in (onnx_folder.SETTINGS, *_EXPORT) if (path := source / name).exists()]

        def copy(folder: Path) -> None:
            folder.mkdir()
            for path in files:
                shutil.copyfile(path, folder / path.name)

        key = cache.key_of(*(os.fsencode(path.resolve()) for path in files))  # named by content or revision
        return cache.folder_of(cache.Entry(cache.slot_of(self.name), key, "onnx"), copy)
