"""Requests and certificates with valid signatures. The keys are built for speed and are no secret."""

import base64
import hashlib
import ipaddress
from collections.abc import Iterator
from random import Random

from naming import DAY, NOW, stamp

Point = tuple[int, int]
KeyPairs = Iterator[tuple[int, Point]]


def tlv(tag: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    n = len(body)
    if n < 0x80:
        return bytes([tag, n]) + body
    size = n.to_bytes((n.bit_length() + 7) // 8, "big")
    return bytes([tag, 0x80 | len(size)]) + size + body


def seq(*parts: bytes) -> bytes:
    return tlv(0x30, *parts)


def integer(n: int) -> bytes:
    return tlv(0x02, n.to_bytes(n.bit_length() // 8 + 1, "big"))


def bits(data: bytes) -> bytes:
    return tlv(0x03, b"\0", data)


def oid(hex_body: str) -> bytes:
    return tlv(0x06, bytes.fromhex(hex_body))


def dn(common_name: str, org: str = "") -> bytes:
    attrs = [("55040a", org), ("550403", common_name)]
    return seq(*(tlv(0x31, seq(oid(o), tlv(0x0C, v.encode()))) for o, v in attrs if v))


def extension(hex_oid: str, value: bytes, critical: bool = False) -> bytes:
    return seq(oid(hex_oid), b"\x01\x01\xff" if critical else b"", tlv(0x04, value))


def san_extension(dns: str, ips: list[str]) -> bytes:
    addresses = (tlv(0x87, ipaddress.ip_address(ip).packed) for ip in ips)
    return extension("551d11", seq(tlv(0x82, dns.encode()), *addresses))


def pem(label: str, der: bytes) -> str:
    text = base64.b64encode(der).decode()
    lines = "\n".join(text[i : i + 64] for i in range(0, len(text), 64))
    return f"-----BEGIN {label}-----\n{lines}\n-----END {label}-----\n"


def b64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


P = 2**256 - 2**224 + 2**192 + 2**96 - 1
N = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
G = (
    0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
    0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
)


def point_add(a: Point, b: Point) -> Point:
    if a == b:
        slope = (3 * a[0] * a[0] - 3) * pow(2 * a[1], -1, P)
    else:
        slope = (b[1] - a[1]) * pow(b[0] - a[0], -1, P)
    x = (slope * slope - a[0] - b[0]) % P
    return x, (slope * (a[0] - x) - a[1]) % P


def p256_pairs(rng: Random) -> KeyPairs:
    """Yield distinct (k, k*G) for one point addition each."""
    step, stride = rng.randrange(2, N), G
    for bit in bin(step)[3:]:
        stride = point_add(stride, stride)
        if bit == "1":
            stride = point_add(stride, G)
    k, point = step, stride
    while True:
        k, point = (k + step) % N, point_add(point, stride)
        yield k, point


def make_request(pairs: KeyPairs, subject: bytes, san: bytes) -> tuple[bytes, bytes]:
    """Return (PKCS#10 DER, SubjectPublicKeyInfo DER) for a fresh P-256 key."""
    (secret, (x, y)), (nonce, (r, _)) = next(pairs), next(pairs)
    key = b"\x04" + x.to_bytes(32, "big") + y.to_bytes(32, "big")
    spki = seq(seq(oid("2a8648ce3d0201"), oid("2a8648ce3d030107")), bits(key))
    attrs = seq(oid("2a864886f70d01090e"), tlv(0x31, seq(san))) if san else b""
    info = seq(integer(0), subject, spki, tlv(0xA0, attrs))
    digest = int.from_bytes(hashlib.sha256(info).digest(), "big")
    s = pow(nonce, -1, N) * (digest + r * secret) % N
    signature = seq(integer(r % N), integer(s))
    return seq(info, seq(oid("2a8648ce3d040302")), bits(signature)), spki


class Signer:
    """A self-signed RSA-2048 CA. Eight small primes make signing cheap in Python."""

    E = 65537
    ALGORITHM = seq(oid("2a864886f70d01010b"), b"\x05\x00")

    def __init__(self, rng: Random) -> None:
        self.rng, self.n = rng, 1
        primes: list[int] = []
        while len(primes) < 8:
            p = rng.getrandbits(256) | 0xF << 252 | 1
            if p % self.E != 1 and all(pow(a, p - 1, p) == 1 for a in (2, 3, 5, 7)):
                primes.append(p)
                self.n *= p
        self.crt = [(p, pow(self.E, -1, p - 1), self.n // p * pow(self.n // p, -1, p)) for p in primes]
        self.start, self.end = NOW - 5 * DAY, NOW + 25 * DAY
        self.subject = dn(f"kube-csr-signer_@{self.start}")
        key = seq(integer(self.n), integer(self.E))
        self.key_id = hashlib.sha256(key).digest()[:20]
        spki = seq(seq(oid("2a864886f70d010101"), b"\x05\x00"), bits(key))
        extensions = [
            extension("551d0f", b"\x03\x02\x02\xa4", True),
            extension("551d13", seq(b"\x01\x01\xff"), True),
            extension("551d0e", tlv(0x04, self.key_id)),
        ]
        self.pem = self.sign(self.subject, spki, self.start, extensions)

    def issue(self, subject: bytes, spki: bytes, at: int, san: bytes) -> str:
        extensions = [
            extension("551d0f", b"\x03\x02\x07\x80", True),
            extension("551d25", seq(oid("2b06010505070301" if san else "2b06010505070302"))),
            extension("551d13", seq(), True),
            extension("551d23", seq(tlv(0x80, self.key_id))),
            san,
        ]
        return self.sign(subject, spki, at - 300, extensions)

    def sign(self, subject: bytes, spki: bytes, start: int, extensions: list[bytes]) -> str:
        validity = seq(*(tlv(0x17, stamp(t, "%y%m%d%H%M%SZ").encode()) for t in (start, self.end)))
        tbs = seq(
            tlv(0xA0, integer(2)), integer(self.rng.getrandbits(127)), self.ALGORITHM,
            self.subject, validity, subject, spki, tlv(0xA3, seq(*extensions)),
        )  # fmt: skip
        digest = seq(seq(oid("608648016503040201"), b"\x05\x00"), tlv(0x04, hashlib.sha256(tbs).digest()))
        padded = int.from_bytes(b"\x01" + b"\xff" * (253 - len(digest)) + b"\0" + digest, "big")
        signature = sum(pow(padded, d, p) * weight for p, d, weight in self.crt) % self.n
        return pem("CERTIFICATE", seq(tbs, self.ALGORITHM, bits(signature.to_bytes(256, "big"))))
