"""The tables of docs/serve.md."""

from typing import Any

from training.benchmark.markdown import table

_JOBS = {"check": "Pairs, `/check`", "embeddings": "Sentences, `/v1/embeddings`"}
_CALLERS = {"python": "In Python", "http": "Over HTTP"}


def section(run: Any) -> str:
    rates = [
        [_JOBS[name], each["batch"], each["served"], f"{each['served'] / each['batch']:.0%}"]
        for name, each in run["throughput"].items()
    ]
    searches = [
        [_CALLERS[name], each["encode"], each["search"], f"{each['search'] / each['encode']:.2f}"]
        for name, each in run["search_ms"].items()
    ]
    sizes = run["resident_mb"]
    return "\n".join(
        [
            f"Processor: {run['processor']}. Of {run['requests']:,} requests, {run['errors']:,} failed.\n",
            table(["A second", "Batch run", f"{run['clients']} clients", "Share"], rates),
            table([f"{run['rows']:,} rows", "Encoding a query, ms", "A whole search, ms", "Ratio"], searches),
            table(["Requests", *(f"{int(count):,}" for count in sizes)], [["Resident MB", *sizes.values()]]),
        ]
    )
