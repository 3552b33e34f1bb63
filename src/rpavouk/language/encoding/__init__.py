"""Telling the encoding of bytes."""

from rpavouk.language.encoding.byte_frequencies import ByteFrequencies, high_byte_costs
from rpavouk.language.encoding.detector import EncodingDetector

__all__ = ["ByteFrequencies", "EncodingDetector", "high_byte_costs"]
