"""`xlsim search`: the best rows of an index for each query."""

import argparse
import io
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from xlsim_st.cli.options import add_model_options, note, print_json
from xlsim_st.cli.two_texts import finite
from xlsim_st.errors import InputError
from xlsim_st.report.terminal import printable
from xlsim_st.tasks.search import Hit, Index

_INDENT = " " * 13


def _condition(text: str) -> tuple[str, str]:
    name, equals, value = (text if "=" in text else text.replace("＝", "=", 1)).partition("=")
    if not (name.strip() and equals):
        raise argparse.ArgumentTypeError(f"expected FIELD=VALUE, got {text!r}")
    return name.strip(), value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, metavar="DIR", help="a folder that `xlsim index` wrote")
    parser.add_argument(
        "queries",
        nargs="+",
        metavar="QUERY",
        help="in Chinese or Uyghur; - answers each line of standard input",
    )
    parser.add_argument("--top", type=int, default=5, metavar="K", help="rows for each query (default: 5)")
    parser.add_argument("--min-score", type=finite, metavar="S", help="leave out rows of a lower cosine")
    parser.add_argument(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="search only these rows; repeat it for more fields, or for more values of one",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each hit")
    add_model_options(parser, default=None)


def _print(hit: Hit) -> None:
    remark = "" if hit.is_answer else "  (not an answer)"
    print(f"{hit.rank:>3}. {hit.score:6.3f}  {printable(hit.text)}{remark}")
    for name, value in hit.fields.items():
        if value not in ("", None):
            print(_INDENT + printable(f"{name}: {value}"))
    for finding in hit.findings or ():
        print(_INDENT + printable(f"! {finding.message}"))


def _batches(queries: Sequence[str], index: Index) -> Iterator[Sequence[str]]:
    if "-" not in queries:
        yield queries
        return
    if len(queries) > 1:
        raise InputError("expected either queries or -, not both")
    index.prepare()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    yield from ([line.strip()] for line in sys.stdin if line.strip())


def run(args: argparse.Namespace) -> None:
    index = Index(args.index, args.model, backend=args.backend, device=args.device, progress=True)
    where = defaultdict(list)
    for name, value in args.where:
        where[name].append(value)
    for queries in _batches(args.queries, index):
        found = index.search_many(queries, args.top, args.min_score, where=where)
        for query, hits in zip(queries, found, strict=True):
            if not hits:
                note(f"Nothing found for {printable(query)}")
            elif not args.json:
                print(printable(query))
            for hit in hits:
                print_json(hit.line()) if args.json else _print(hit)
        sys.stdout.flush()
