"""Plays WeChat's servers, from their documentation. It shares no code with the webhook."""

import hashlib
import struct
import time
from base64 import b64decode, b64encode
from itertools import count
from xml.etree import ElementTree

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

TOKEN, APP_ID, KEY = "a1b2c3d4e5f6a7b8c9d0", "wx0123456789abcdef", "Qc" * 21 + "E"
ACCOUNT = "gh_0123456789ab"
URL = "/d/library/wechat"

_ids = count(10**16)


def sign(*parts):
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


def signed(token=TOKEN, age=0):
    stamp, nonce = str(int(time.time()) - age), "1372623149"
    return {"timestamp": stamp, "nonce": nonce, "signature": sign(token, stamp, nonce)}


def xml(**fields):
    inner = "".join(f"<{name}><![CDATA[{value}]]></{name}>" for name, value in fields.items())
    return f"<xml>{inner}</xml>"


def message(text=None, follower="oFollower", **more):
    fields = {"ToUserName": ACCOUNT, "FromUserName": follower, "CreateTime": int(time.time())}
    content = {} if text is None else {"MsgType": "text", "Content": text, "MsgId": next(_ids)}
    return xml(**fields | content | more)


def fields_of(data):
    return {child.tag: child.text for child in ElementTree.fromstring(data)}


def post(client, body, query=None):
    return client.post(URL, body, "text/xml", query_params=query or signed())


def send(client, body):
    """The text that the follower is shown."""
    reply = fields_of(post(client, body).content)
    assert (reply["FromUserName"], reply["MsgType"]) == (ACCOUNT, "text")
    assert reply["ToUserName"] == fields_of(body)["FromUserName"]
    assert reply["CreateTime"].isdigit()
    assert 0 < len(reply["Content"].encode()) <= 2048
    return reply["Content"]


def _cipher():
    key = b64decode(KEY + "=")
    return Cipher(algorithms.AES(key), modes.CBC(key[:16]))


def sealed(body, app_id=APP_ID):
    """The body and the query of a message in safe mode."""
    plain = b"r" * 16 + struct.pack("!I", len(body.encode())) + (body + app_id).encode()
    missing = 32 - len(plain) % 32
    secret = b64encode(_cipher().encryptor().update(plain + bytes([missing]) * missing)).decode()
    query = signed() | {"encrypt_type": "aes"}
    query["msg_signature"] = sign(TOKEN, query["timestamp"], query["nonce"], secret)
    return xml(ToUserName=ACCOUNT, Encrypt=secret), query


def unsealed(data):
    reply = fields_of(data)
    assert reply["MsgSignature"] == sign(TOKEN, *map(reply.get, ("TimeStamp", "Nonce", "Encrypt")))
    plain = _cipher().decryptor().update(b64decode(reply["Encrypt"]))
    (length,) = struct.unpack("!I", plain[16:20])
    assert (len(plain) % 32, plain[20 + length : -plain[-1]]) == (0, APP_ID.encode())
    return fields_of(plain[20 : 20 + length])
