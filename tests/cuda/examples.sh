#!/usr/bin/env bash
# The vendor's programs on the stand-in, from a folder that is laid out like the GPU bundle.
#
# Usage: examples.sh <build folder> <folder of the host's build of the back end> <folder of examples>
source "$(dirname "$0")/../packaging/common.sh"

if [[ ! -d $3 ]]; then
  echo "Skipped: the vendor's examples are not in $3"
  exit 77
fi

mkdir bin lib64
cp "$prefix/bin/foothill" bin
cp "$prefix"/lib64/*.so lib64
cp "$2/libfoothill_cuda.so" lib64
ln -s "$here/../../include" include

for example in "$3"/*.cpp; do
  "$here/../packaging/vendor_example.sh" "$PWD" "$3" "$(basename "$example" .cpp)" cuda
done
