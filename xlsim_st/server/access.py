"""Who may talk to the server."""

import base64
import ipaddress
import re
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from fastapi import HTTPException

from xlsim_st.errors import InputError

TOKEN_VARIABLE = "XLSIM_TOKEN"
_SHORTEST = 16  # characters of a token that a network can try to guess
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _name(host: str) -> str:
    """A Host header without its port, or nothing if it is malformed."""
    found = _HOST.fullmatch(host.lower())
    return found[1] or found[2] if found else ""


def is_loopback(host: str) -> bool:
    """No other name counts, since it may stand for another address tomorrow."""
    return address.is_loopback if (address := _address(host)) else host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = None
    names: Collection[str] = ()  # that clients know the server by, as behind a proxy

    def __post_init__(self) -> None:
        if wrong := [name for name in self.names if not _name(name)]:
            raise InputError(f"--allow-host {wrong[0]}: expected a name, such as review.example.org")
        if self.token and not re.fullmatch("[!-~]+", self.token):
            raise InputError("the token may hold only ASCII letters, digits and punctuation")
        opening = f"--host {self.host}" if not is_loopback(self.host) else "--allow-host" * bool(self.names)
        if opening and len(self.token or "") < _SHORTEST:
            raise InputError(
                f"{opening} lets other machines in, so it needs a token of {_SHORTEST} characters or more; "
                f"set {TOKEN_VARIABLE} to one, such as {secrets.token_urlsafe(24)}"
            )

    def require_host(self, headers: Mapping[str, str]) -> None:
        """A page can point a name of its own at this machine, but cannot make an address its own."""
        name = _name(headers.get("host", ""))
        known = name and name in {_name(each) for each in (self.host, *self.names)}
        if not (known or is_loopback(name) or (_address(name) and not is_loopback(self.host))):
            raise HTTPException(403, "the Host header is not a name of this server; --allow-host adds one")

    def require_origin(self, headers: Mapping[str, str]) -> None:
        """A browser sends no Origin for an image or a link, but it does say which site asked."""
        own = [f"{scheme}://{headers.get('host', '').lower()}" for scheme in ("http", "https")]
        site = headers.get("sec-fetch-site", "none")
        if headers.get("origin", own[0]).lower() not in own or site not in ("none", "same-origin"):
            raise HTTPException(403, "a page of another Origin may not call this server")

    def require_token(self, headers: Mapping[str, str]) -> None:
        """As a bearer token, or as the password of a URL for the tools that take only a URL."""
        scheme, _, text = headers.get("authorization", "").partition(" ")
        given = text.strip().encode() if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            try:
                given = base64.b64decode(text).partition(b":")[2]
            except ValueError:
                given = b""
        if self.token and not secrets.compare_digest(given, self.token.encode()):
            message = "the token is missing or wrong; send Authorization: Bearer TOKEN"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
