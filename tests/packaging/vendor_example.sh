#!/usr/bin/env bash
# One of the vendor's programs, unchanged, prints what it should. The programs are the vendor's
# text, so they are not part of this project.
#
# Usage: vendor_example.sh <prefix> <folder of examples> <program> [<back end>]
source "$(dirname "$0")/common.sh"
export FOOTHILL_BACKEND=${4:-cpu}

if [[ ! -d $2 ]]; then
  echo "Skipped: the vendor's examples are not in $2"
  exit 77
fi

build() {
  ${CXX:-g++} "$1" "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}"
}

build "$2/$3.cpp"

if [[ $3 == isneginf ]]; then
  run ./a.out >/dev/null || fail "$3 exited with $?"
  # It prints a char with %f, which is undefined.
  sed 's/%f/%d/' "$2/$3.cpp" >defined.cpp
  build defined.cpp
fi

for policy in eager lazy; do
  run FOOTHILL_STREAMS=$policy ./a.out >output.txt || fail "$3 exited with $? on $policy streams"
  diff "$2/$3.expected" output.txt || fail "$3 printed something else on $policy streams"
done

expect 0 foothill run --checks all ./a.out
says ": 0 errors, "
