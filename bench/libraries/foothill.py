"""Foothill, working in its own device memory."""

from ctypes import c_char_p, c_size_t, c_void_p
from itertools import count, takewhile

from bench.arena import memory_at
from bench.dtypes import Array
from bench.libraries.native import Native


class Foothill(Native):
    module = "foothill"

    def allocate(self, size: int) -> Array:
        address = self.invoke("device_memory", c_void_p, c_size_t(size))
        if not address:
            raise RuntimeError(f"Foothill gave no device memory for {size} bytes")
        return memory_at(address, size)

    def simd_targets(self) -> list[str]:
        names = (self.invoke("simd_target", c_char_p, c_size_t(index)) for index in count())
        return [name.decode() for name in takewhile(bool, names)]


class FoothillWithDescriptors(Foothill):
    """Makes and destroys the descriptors in every call."""

    variant = 1
