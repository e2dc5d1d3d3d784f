"""The platform's formats: signatures, XML, and the encryption of its safe mode."""

import hashlib
import re
import secrets
import time
from base64 import b64decode, b64encode
from dataclasses import dataclass

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7
from lxml import etree

# The platform refuses a longer text.
MOST_BYTES = 2048
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# To 32 bytes, although a block has 16.
PADDING = PKCS7(256)

Fields = dict[str, str]


def signature(*parts: str) -> str:
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


def read_xml(data: bytes) -> Fields:
    """Raises `ValueError`."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise ValueError("The message is not XML.") from error
    return {child.tag: child.text or "" for child in root.iterchildren(etree.Element)}


def write_xml(**fields: str | int) -> bytes:
    root = etree.Element("xml")
    for name, value in fields.items():
        text = str(value) if isinstance(value, int) else etree.CDATA(NOT_XML.sub("", value))
        etree.SubElement(root, name).text = text
    return bytes(etree.tostring(root, encoding="utf-8"))


def text_reply(message: Fields, text: str) -> bytes:
    return write_xml(
        ToUserName=message["FromUserName"],
        FromUserName=message["ToUserName"],
        CreateTime=int(time.time()),
        MsgType="text",
        Content=shortened(inert(text), MOST_BYTES),
    )


def inert(text: str) -> str:
    """WeChat makes a link of an <a> tag, and a document's text must stay text."""
    return re.sub(r"<(?=/?a\b)", "＜", text, flags=re.IGNORECASE)


def shortened(text: str, most_bytes: int) -> str:
    data = text.encode()
    return text if len(data) <= most_bytes else data[: most_bytes - 3].decode(errors="ignore") + "…"


@dataclass(frozen=True)
class SafeMode:
    """AES-256-CBC of 16 random bytes, the message's length in four, the message and the AppID."""

    encoding_key: str
    app_id: str

    def encrypt(self, message: bytes) -> str:
        plain = secrets.token_bytes(16) + len(message).to_bytes(4) + message + self.app_id.encode()
        padder, encryptor = PADDING.padder(), self._cipher().encryptor()
        padded = padder.update(plain) + padder.finalize()
        return b64encode(encryptor.update(padded) + encryptor.finalize()).decode()

    def decrypt(self, text: str) -> bytes:
        """Raises `ValueError`."""
        unpadder, decryptor = PADDING.unpadder(), self._cipher().decryptor()
        padded = decryptor.update(b64decode(text)) + decryptor.finalize()
        plain = unpadder.update(padded) + unpadder.finalize()
        end = 20 + int.from_bytes(plain[16:20])
        if plain[end:] != self.app_id.encode():
            raise ValueError("The message is for another AppID.")
        return plain[20:end]

    def _cipher(self) -> Cipher[modes.CBC]:
        key = b64decode(f"{self.encoding_key}=")
        return Cipher(algorithms.AES(key), modes.CBC(key[:16]))
