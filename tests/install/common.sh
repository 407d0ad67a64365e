# Sourced by the tests of an installed Foothill, whose prefix is their first argument.
set -euo pipefail
export LC_ALL=C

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

# Runs a program against the installed libraries, with the default settings.
run() {
  env -u FOOTHILL_SOC -u FOOTHILL_SIMD LD_LIBRARY_PATH="$prefix/lib64" "$@"
}

# dynamic_entries <tag> <ELF file>: the names under a tag such as NEEDED or SONAME.
dynamic_entries() {
  readelf --dynamic "$2" | sed -n "s/.*($1) .*\[\(.*\)\]/\1/p"
}
