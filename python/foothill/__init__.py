"""Lets torch_npu find Foothill. This package is the python/foothill folder of a prefix.

It is imported before pytest is, which would warn of that but for this word: PYTEST_DONT_REWRITE
"""
