#!/usr/bin/env bash
# The prefix looks like the vendor's toolkit. The second argument is the source's include folder.
source "$(dirname "$0")/common.sh"

diff --recursive --exclude=level2 "$2" "$prefix/include" ||
  fail "the installed headers are not the public ones"
for header in "$2"/aclnnop/*.h; do
  same "$(<"$prefix/include/aclnnop/level2/${header##*/}")" "#include \"../${header##*/}\""
done

for name in lib{ascendcl,nnopbase,opapi,acl_dvpp,acl_op_compiler,acl_tdt_channel}.so \
  lib{ascend_hal,ge_runner,graph,hccl,hcomm,runtime}.so; do
  library=$prefix/lib64/$name
  [[ -f $library ]] || fail "$name is not installed"
  [[ $(dynamic_entries SONAME "$library") == "$name" ]] || fail "$name has another SONAME"
done

# The compilers of a conda environment add its own folder.
for library in "$prefix"/lib64/*.so "$prefix"/bin/{foothill,npu-smi}; do
  if { dynamic_entries RUNPATH "$library" && dynamic_entries RPATH "$library"; } | tr : '\n' |
    grep ^/ | grep --invert-match --fixed-strings "${CONDA_PREFIX:-no conda}/"; then
    fail "$library has an absolute search path, so the prefix cannot be moved"
  fi
done

platform=$(uname -m)-linux
for toolkit in "$prefix"/{.,ascend-toolkit/latest,cann}; do
  for path in opp set_env.sh bin/setenv.bash "$platform/devlib/libascend_hal.so" \
    {.,acllib,compiler,fwkacllib,runtime,"$platform"}/{include/acl/acl.h,lib64/{.,stub}/libopapi.so}; do
    [[ -e $toolkit/$path ]] || fail "$toolkit/$path is not installed"
  done
  same "$(grep -m1 version "$toolkit/$platform/ascend_toolkit_install.info")" version=9.1.0
  output=$(<"$toolkit/version.cfg")
  says "toolkit_running_version=[9.1.0:9.1.0]"
done
[[ -e $prefix/ascend-toolkit/latest/../../driver/lib64/driver/libascend_hal.so ]] ||
  fail "the driver's library is not two folders above the toolkit"
[[ ! -e $prefix/driver/version.info ]] || fail "the driver claims a version"

expect 0 find -L "$prefix" -type l # a loop of links is an error, and a broken link is printed
same "$output" ""
