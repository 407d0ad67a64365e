#!/usr/bin/env bash
# The tarball and the .deb each run an example. The second argument is the build folder.
source "$(dirname "$0")/common.sh"

formats=TGZ
if command -v dpkg-shlibdeps >/dev/null; then formats="TGZ;DEB"; fi
expect 0 cpack --config "$2/CPackConfig.cmake" -G "$formats" -B packages

# runs_example <prefix>
runs_example() {
  expect 0 "$1/bin/foothill" run "$here/linked.c"
  expect 0 bash -ec 'source "$1/set_env.sh"; foothill info; npu-smi info
    gcc "$2" "-I$ASCEND_HOME_PATH/include" "-L$ASCEND_HOME_PATH/lib64" -lascendcl -lnnopbase -lopapi
    ./a.out; ldd a.out' - "$1" "$here/linked.c"
  says "Self-test    passed" "$1/lib64/libfoothill.so"
}

tar --extract --file packages/*.tar.gz
mv foothill-* "moved 目录"
runs_example "$(pwd -P)/moved 目录"

[[ $formats == *DEB ]] || exit 0
dpkg-deb --extract packages/*.deb root
same "$(cd root && echo * opt/*)" "opt opt/foothill"
runs_example "$(pwd -P)/root/opt/foothill"
output=$(dpkg-deb --field packages/*.deb Depends)
says libc6
# dpkg knows no package for the libraries of a conda environment.
[[ -n ${CONDA_PREFIX-} ]] || says libstdc++6 libgomp1 libhwy libsleef libfmt libelf
same "$(dpkg-deb --ctrl-tarfile packages/*.deb | tar --list | sort | xargs)" "./control ./md5sums"
[[ $(dpkg-deb --field packages/*.deb Maintainer) == ?*" <"?*@?*">" ]] || fail "Maintainer has no address"
