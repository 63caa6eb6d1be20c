"""What every check yields."""

from dataclasses import dataclass
from typing import Any, Literal, Self

Span = tuple[int, int]
Severity = Literal["error", "warning"]


class Message(str):
    """English text that remembers its template, so that a report can say it in another language.

    >>> message = Message("numbers differ: {zh}, {ug}", zh=3, ug=5)
    >>> message, message.values
    ('numbers differ: 3, 5', {'zh': 3, 'ug': 5})
    """

    template: str
    values: dict[str, object]  # one that is a Message is translated too

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


@dataclass(frozen=True)
class Finding:
    """`zh` and `ug` are offsets in code points into the text as given, not as normalised."""

    check: str
    severity: Severity
    message: str
    zh: tuple[Span, ...] = ()
    ug: tuple[Span, ...] = ()

    def line(self) -> dict[str, Any]:
        """As JSON shows it."""
        return vars(self) | {"zh": [*map(list, self.zh)], "ug": [*map(list, self.ug)]}
