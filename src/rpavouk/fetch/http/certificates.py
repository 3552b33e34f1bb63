"""Reading certificates that nobody has verified."""

import contextlib
import ssl
import warnings

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID

MAX_IN_A_FILE = 8
_UNREADABLE = (ValueError, x509.InvalidVersion, x509.DuplicateExtension, x509.UnsupportedGeneralNameType)


def issuer_addresses(certificate: bytes) -> list[str]:
    """Where a certificate says that its issuer's can be had (RFC 5280, 4.2.2.1)."""
    try:
        with warnings.catch_warnings(action="ignore"):
            extensions = x509.load_der_x509_certificate(certificate).extensions
        places = extensions.get_extension_for_class(x509.AuthorityInformationAccess).value
    except (*_UNREADABLE, x509.ExtensionNotFound):
        return []
    return [
        place.access_location.value
        for place in places
        if place.access_method == AuthorityInformationAccessOID.CA_ISSUERS
        and isinstance(place.access_location, x509.UniformResourceIdentifier)
    ]


def intermediates_in(file: bytes) -> list[bytes]:
    """Those certificates of a DER, PEM or PKCS #7 file that belong to an authority and could not end a chain."""
    for load in (
        lambda data: [x509.load_der_x509_certificate(data)],
        x509.load_pem_x509_certificates,
        pkcs7.load_der_pkcs7_certificates,
        pkcs7.load_pem_pkcs7_certificates,
    ):
        with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):  # it is in another format
            certificates = [each.public_bytes(Encoding.DER) for each in load(file)[:MAX_IN_A_FILE]]
            return list(filter(_is_intermediate, certificates))
    return []


def _is_intermediate(certificate: bytes) -> bool:
    """OpenSSL would trust a certificate whose subject is its issuer, so it is OpenSSL that decodes the two names."""
    scratch = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    scratch.load_verify_locations(cadata=certificate)
    return any(_letters(each["subject"]) != _letters(each["issuer"]) for each in scratch.get_ca_certs())


def _letters(name: object) -> list[list[str]]:
    """Equal for any names that OpenSSL takes for equal: it ignores case, spacing and the order within a name's part."""
    assert isinstance(name, tuple)
    return [sorted("".join(value.casefold().split()) for _, value in part) for part in name if part]
