"""Zstandard, which Python has from 3.14 on."""

import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["CompressionError", "compress", "decompress", "zstd"]

CompressionError = zstd.ZstdError


def compress(data: bytes) -> bytes:
    """With a checksum, so that `decompress` raises `CompressionError` for damage."""
    return zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1})


def decompress(data: bytes) -> bytes:
    return zstd.decompress(data)
