"""Certificates for test servers."""

import datetime
import ipaddress
import ssl
import tempfile
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding


class Issued(NamedTuple):
    certificate: x509.Certificate
    key: object

    @property
    def der(self):
        return self.certificate.public_bytes(Encoding.DER)

    @property
    def pem(self):
        return self.certificate.public_bytes(Encoding.PEM)


def issue(name, issuer=None, *, issuer_at=None, issuer_name=None, key=None, days=1):
    """An authority's certificate, or a server's for an IP address or a wildcard. None has key identifiers."""
    key, now = key or ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    signer = issuer.certificate.subject if issuer else x509.Name.from_rfc4514_string(f"CN={issuer_name or name}")
    dates = now - datetime.timedelta(9), now + datetime.timedelta(days)
    builder = x509.CertificateBuilder(signer, subject, key.public_key(), x509.random_serial_number(), *dates)
    if name[0].isdigit() or name[0] == "*":
        holder = x509.DNSName(name) if name[0] == "*" else x509.IPAddress(ipaddress.ip_address(name))
        builder = builder.add_extension(x509.SubjectAlternativeName([holder]), False)
    else:
        builder = builder.add_extension(x509.BasicConstraints(True, None), False)
    if issuer_at:
        place = x509.AccessDescription(x509.OID_CA_ISSUERS, x509.UniformResourceIdentifier(issuer_at))
        builder = builder.add_extension(x509.AuthorityInformationAccess([place]), False)
    return Issued(builder.sign(issuer.key if issuer else key, hashes.SHA256()), key)


def showing(leaf, *chain, ciphers=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    key = leaf.key.private_bytes(Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "all.pem")).write_bytes(key + b"".join(each.pem for each in (leaf, *chain)))
        context.load_cert_chain(path)
    if ciphers:
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        context.set_ciphers(ciphers)
    return context
