"""`xlsim search`: the rows of an index that are nearest to each query."""

import argparse
from dataclasses import asdict
from pathlib import Path

from xlsim_st.cli.options import add_model_options, encoder_from, note, print_json
from xlsim_st.cli.two_texts import finite
from xlsim_st.errors import InputError
from xlsim_st.report.terminal import printable
from xlsim_st.store.index import IndexFolder, model_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, metavar="DIR", help="a folder that `xlsim index` wrote")
    parser.add_argument("queries", nargs="+", metavar="QUERY", help="in Chinese or Uyghur")
    parser.add_argument("--top", type=int, default=5, metavar="K", help="rows for each query (default: 5)")
    parser.add_argument("--min-score", type=finite, metavar="S", help="leave out rows of a lower cosine")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each hit")
    add_model_options(parser, default=None)


def run(args: argparse.Namespace) -> None:
    try:
        "".join(args.queries).encode()
    except UnicodeError as error:
        raise InputError("a query is not in the terminal's encoding; switch the terminal to UTF-8") from error
    index = IndexFolder(args.index)
    index.require()
    model = args.model or index.model()
    found = index.search(args.queries, encoder_from(args, model), model_name(model), args.top, args.min_score)
    for query, hits in zip(args.queries, found, strict=True):
        if not hits:
            note(f"Nothing found for {printable(query)}")
        elif not args.json:
            print(printable(query))
        for hit in hits:
            if args.json:
                print_json(asdict(hit))
                continue
            print(f"{hit.rank:>3}. {hit.score:6.3f}  {printable(hit.text)}")
            for name, value in hit.fields.items():
                if value not in ("", None):
                    print(f"{'':13}{printable(f'{name}: {value}')}")
