# Source this from bash or zsh, in place of the Ascend toolkit's set_env.sh.
# src/cli/environment.cpp sets the same variables for `foothill run`.

# _foothill_prepend <variable> <folder>: puts the folder first in a search path, and there only.
_foothill_prepend() {
  local rest
  eval "rest=:\${$1-}:"
  while [ "${rest#*":$2:"}" != "$rest" ]; do rest="${rest%%":$2:"*}:${rest#*":$2:"}"; done
  [ "$rest" != :: ] || rest=:
  export "$1=$2${rest%:}"
}

_foothill_set_env() {
  local root
  root=$(dirname -- "$(readlink -f -- "$1")")
  case $root in *[:\;]*)
    echo "foothill: $root has a colon or a semicolon, which a search path cannot hold; move it" >&2
    return 1
  esac
  export ASCEND_TOOLKIT_HOME="$root" ASCEND_HOME_PATH="$root" ASCEND_INSTALL_PATH="$root"
  export ASCEND_CUSTOM_PATH="$root" ASCEND_OPP_PATH="$root/opp"
  _foothill_prepend PATH "$root/bin"
  _foothill_prepend LD_LIBRARY_PATH "$root/lib64"
  _foothill_prepend PYTHONPATH "$root/python" # the hook for torch_npu
  _foothill_prepend PKG_CONFIG_PATH "$root/lib64/pkgconfig"
  _foothill_prepend CMAKE_PREFIX_PATH "$root"
  _foothill_prepend CMAKE_LIBRARY_PATH "$root/lib64" # on Debian, CMake skips a prefix's lib64
}

if [ -n "${ZSH_VERSION-}" ]; then
  _foothill_set_env "${funcsourcetrace[1]%:*}"
elif [ -n "${BASH_SOURCE-}" ] && ! (return 0 2>/dev/null); then
  echo "foothill: running this file changes nothing; use: source $0" >&2
  false
elif [ -n "${BASH_SOURCE-}" ]; then
  _foothill_set_env "$BASH_SOURCE"
else
  echo "foothill: set_env.sh needs bash or zsh; in another shell, use: foothill run -- COMMAND" >&2
  false
fi && unset -f _foothill_prepend _foothill_set_env
