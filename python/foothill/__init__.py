"""Lets torch_npu find Foothill. This package is the python/foothill folder of a prefix."""
