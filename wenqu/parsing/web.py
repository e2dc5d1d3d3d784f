"""Fetching a document by its address, from the public internet only."""

import re
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin

import urllib3
from urllib3.exceptions import HTTPError, LocationParseError
from urllib3.util import Url, parse_url

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import SUFFIXES, data_uris

Address = IPv4Address | IPv6Address

MOST_REDIRECTS = 5
SILENCE_SECONDS = 20
MOST_PICTURES = 30
PICTURE_BYTES = 3 * limits.MEGABYTE
_PORTS = {"http": 80, "https": 443}
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "application/pdf": ".pdf"}
_TEXT_SUFFIXES = {"text/plain": ".txt", "text/markdown": ".md", "text/csv": ".csv"}
# These IPv6 ranges carry an IPv4 address, which may be a private one: NAT64, 6to4 and the like.
_TUNNELS = tuple(map(ip_network, ("::/8", "64:ff9b::/32", "2002::/16", "2001::/32")))


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes


def is_allowed(host: str, address: Address, listed: Collection[str]) -> bool:
    """`listed` holds the names, addresses and networks that are allowed though not public."""
    address = getattr(address, "ipv4_mapped", None) or address
    for entry in listed:
        with suppress(ValueError):
            if address in ip_network(entry.strip(), strict=False):
                return True
        if entry.strip().lower() == host.lower():
            return True
    is_special = address.is_multicast or getattr(address, "is_site_local", False)
    return address.is_global and not is_special and not any(address in net for net in _TUNNELS)


def checked_url(address: str) -> Url:
    with suppress(LocationParseError):
        url = parse_url(address.strip())
        if url.scheme in _PORTS and url.host and not url.auth:
            return url
    raise UnreadableFile(
        "bad_address", "The address must begin with http:// or https://, and hold no password."
    )


def fetch(address: str, listed: Collection[str], largest: int) -> Download:
    """A page comes with its pictures written into it."""
    url, headers, data = _get(address, listed, largest)
    name = _name(url, headers)
    if name.endswith((".html", ".htm")):
        data = _with_pictures(data, url, listed)
    return Download(name, data)


def _get(address: str, listed: Collection[str], largest: int) -> tuple[Url, Message, bytes]:
    for _ in range(MOST_REDIRECTS + 1):
        url = checked_url(address)
        with _response(url, listed) as response:
            if location := response.get_redirect_location():
                address = _joined(url, location.encode("latin-1").decode(errors="replace"))
                continue
            if response.status != 200:
                raise _unreachable(f"HTTP {response.status}")
            headers = Message()
            for key in ("Content-Type", "Content-Disposition"):
                headers[key] = response.headers.get(key, "")
            return url, headers, _body(response, largest)
    raise _unreachable("too many redirects")


def _joined(base: Url, reference: str) -> str:
    try:
        return urljoin(base.url, reference)
    except ValueError:
        return ""


def _body(response: urllib3.BaseHTTPResponse, largest: int) -> bytes:
    data = bytearray()
    while chunk := response.read(1 << 16):
        data += chunk
        if len(data) > largest:
            raise UnreadableFile("too_large", "The file is too large. Split it into parts.")
    return bytes(data)


@contextmanager
def _response(url: Url, listed: Collection[str]) -> Iterator[urllib3.BaseHTTPResponse]:
    """Connects to the very address that was checked, so a name cannot change in between."""
    host, port = (url.host or "").strip("[]"), url.port or _PORTS[url.scheme or ""]
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        addresses = sorted((ip_address(each[4][0]) for each in found), key=lambda a: a.version)
        if not all(is_allowed(host, address, listed) for address in addresses):
            raise UnreadableFile(
                "private_address",
                "The address leads to a private network. "
                "An admin can list it in WENQU_FETCH_ALLOW.",
            )
        with _pool(url, host, str(addresses[0]), port) as pool:
            headers = {"Host": url.netloc or "", "User-Agent": "Mozilla/5.0 (compatible; Wenqu)"}
            yield pool.urlopen(
                "GET", url.request_uri, headers=headers, redirect=False, preload_content=False
            )
    except (HTTPError, OSError, UnicodeError) as error:
        raise _unreachable(type(error).__name__) from error


def _pool(url: Url, host: str, address: str, port: int) -> urllib3.HTTPConnectionPool:
    if url.scheme == "http":
        return urllib3.HTTPConnectionPool(address, port, timeout=SILENCE_SECONDS, retries=False)
    return urllib3.HTTPSConnectionPool(
        address, port, timeout=SILENCE_SECONDS, retries=False, server_hostname=host
    )


def _unreachable(reason: str) -> UnreadableFile:
    return UnreadableFile("unreachable", f"The page could not be fetched ({reason}).", reason)


def _name(url: Url, headers: Message) -> str:
    path = PurePosixPath(unquote(headers.get_filename() or url.path or ""))
    kind, own = headers.get_content_type(), path.suffix.lower()
    if kind in _SUFFIXES:
        suffix = _SUFFIXES[kind]
    else:
        suffix = own if own in SUFFIXES else _TEXT_SUFFIXES.get(kind, own)
    return f"{path.stem or url.host}{suffix}"


def _with_pictures(data: bytes, url: Url, listed: Collection[str]) -> bytes:
    fetched: dict[str, bytes | None] = {}

    def load(reference: str) -> bytes | None:
        if reference not in fetched and len(fetched) < MOST_PICTURES:
            fetched[reference] = None
            with suppress(UnreadableFile):
                address = _joined(url, reference.replace("&amp;", "&"))
                # Other hosts serve advertisements and counters.
                if checked_url(address).host == url.host:
                    fetched[reference] = _get(address, listed, PICTURE_BYTES)[2]
        return fetched.get(reference)

    # Latin-1 gives every byte back unchanged, whatever the page's encoding.
    if re.match(rb"\xff\xfe|\xfe\xff", data):
        return data
    return data_uris.inlined(data.decode("latin-1"), load).encode("latin-1")
