"""`xlsim serve`."""

import argparse
import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from xlsim_st.cli.options import add_model_options, encoder_from, note
from xlsim_st.errors import InputError
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.tasks.check import check
from xlsim_st.tasks.search import Index

_EXTRA = ("fastapi", "fastapi_offline", "python_multipart", "uvicorn")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 65535, got {text}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--index",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="an index to search, known by its folder's name; may be repeated",
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="any but loopback needs a token (default: 127.0.0.1)"
    )
    parser.add_argument("--port", type=_port, default=8000, help="0 takes a free one (default: 8000)")
    parser.add_argument(
        "--token", help="that clients must send; $XLSIM_TOKEN keeps it out of the process list"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that clients know this machine by; may be repeated, and needs a token",
    )
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="reviews are kept in DIR/reviews (default: your data folder)"
    )
    add_model_options(parser, default=None)


def _model(folders: Sequence[Path], chosen: str | None) -> str:
    """Without `--model`, the indexes' own: under any other, they would be embedded again."""
    indexes = [Index(folder, chosen) for folder in folders]
    for index in indexes:
        index.require()
    models = list(dict.fromkeys(index.model for index in indexes))
    if len(models) > 1:
        raise InputError(
            f"the indexes were written with different models ({', '.join(models)}), and a server has one; "
            "name it with --model, and the others' indexes are embedded again"
        )
    return models[0] if models else chosen or "base"


def _warm_up(encoder: Encoder) -> None:
    """Load what the checks need, and say now what the model lacks."""
    try:
        check([("他明天来。", "ئۇ ئەتە كېلىدۇ.")], encoder)
    except InputError as error:
        note(f"xlsim: warning: only vectors and search will work; {error}")


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise InputError('the server needs more packages: in the source folder, run pip install ".[serve]"')
    from xlsim_st.server.access import TOKEN_VARIABLE, Access
    from xlsim_st.server.app import create_app
    from xlsim_st.server.review.shelf import Shelf
    from xlsim_st.server.running import Server, address, listen, own_log
    from xlsim_st.server.service import Service

    access = Access(args.host.strip("[]"), args.token or os.environ.get(TOKEN_VARIABLE), args.allow_host)
    model, shelf = _model(args.index, args.model), Shelf(args.data)
    with listen(access.host, args.port) as listener:
        encoder = encoder_from(args, model)
        encoder.progress = False
        _warm_up(encoder)
        service = Service(encoder, args.index)
        for name, index in service.indexes.items():
            index.prepare()
            note(f"Index {name}: {len(index):,} row(s)")
        server = Server(create_app(service, access, shelf))
        note(f"Reviews are kept in {shelf.folder}")
        note(f"Serving {service.model} at {address(listener)} (API: /docs); Ctrl+C stops it")
        with own_log():
            server.run([listener])
