"""Between Python's bytes and addresses in host memory."""

import ctypes


def bytes_to_ptr(data: bytes) -> int:
    """The address holds only as long as `data` lives."""
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0


def ptr_to_bytes(address: int, size: int) -> bytes:
    if size < 0 or (size > 0 and not address):
        raise ValueError(f"the address is {address} and the size {size}; they must name bytes")
    return bytes((ctypes.c_char * size).from_address(address))
