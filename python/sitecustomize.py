"""Starts the hook where PYTHONPATH names this folder, as after set_env.sh or `foothill run`."""

import sys

import foothill.hook  # noqa: F401

# Python imports only the first sitecustomize, so this one passes on to any that it hides.
# If there is none, Python expects the ImportError and ignores it.
folder = __file__.rpartition("/")[0]
position = sys.path.index(folder)
del sys.path[position], sys.modules[__name__]
try:
    __import__(__name__)
finally:
    sys.path.insert(position, folder)
