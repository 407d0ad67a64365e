# Sourced by the tests of an installed Foothill, whose prefix is their first argument.
set -euo pipefail
export LC_ALL=C
unset LD_LIBRARY_PATH "${!FOOTHILL_@}" "${!ASCEND_@}"

prefix=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
libraries=(-lascendcl -lnnopbase -lopapi)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a program against the installed libraries.
run() {
  env LD_LIBRARY_PATH="$prefix/lib64" "$@"
}

# expect <status> <command>...: runs it, and keeps both of its streams in $output.
expect() {
  local status=0
  output=$("${@:2}" 2>&1) || status=$?
  ((status == $1)) || fail "${*:2} exited with $status, not $1:"$'\n'"$output"
}

# says <text>...: $output has each of them.
says() {
  local text
  for text; do [[ $output == *"$text"* ]] || fail "\"$text\" is not in:"$'\n'"$output"; done
}

# same <got> <wanted>
same() {
  [[ $1 == "$2" ]] || fail "got \"$1\", not \"$2\""
}

foothill() {
  "$prefix/bin/foothill" "$@"
}

# dynamic_entries <tag> <ELF file>: the names under a tag such as NEEDED or SONAME.
dynamic_entries() {
  readelf --dynamic "$2" | sed -n "s/.*($1) .*\[\(.*\)\]/\1/p"
}
