"""Prints a new key and its certificate. It is a process of its own, since its library is large."""

import secrets
import sys
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# Neither the box nor a television on its Wi-Fi need know the date, so no date is out of range.
VALID_FROM = datetime(1970, 1, 1, tzinfo=UTC)
VALID_UNTIL = datetime(9999, 12, 31, tzinfo=UTC)


def key_and_certificate() -> bytes:
    """Returns both as PEM. The certificate names no address, since the box's changes."""
    key = ec.generate_private_key(ec.SECP256R1())
    tag = secrets.token_hex(4)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Tabletop Companion {tag}")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(VALID_FROM)
        .not_valid_after(VALID_UNTIL)
        # Someone who tells their phone to trust it must not thereby trust the box for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        # Apple's systems ask for both of these.
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(
            x509.SubjectAlternativeName([x509.DNSName(f"tabletop-{tag}.invalid")]), critical=False
        )
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)


if __name__ == "__main__":
    sys.stdout.buffer.write(key_and_certificate())
