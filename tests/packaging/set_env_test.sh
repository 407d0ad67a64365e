#!/usr/bin/env bash
# set_env.sh works in bash and zsh, by any of its names, and only adds to the search paths.
source "$(dirname "$0")/common.sh"

root=$(realpath "$prefix")
for shell in bash zsh; do
  for script in set_env.sh bin/setenv.bash {ascend-toolkit,cann}/set_env.sh; do
    expect 0 env -u PKG_CONFIG_PATH -u CMAKE_LIBRARY_PATH CMAKE_PREFIX_PATH= LD_LIBRARY_PATH="/a b:$root/lib64:/c" \
      $shell -euc 'source "$1"; cd /; source "$1"; foothill --version
        env | grep -E "^ASCEND_|PATH="; typeset -f; echo end' $shell "$prefix/$script"
    for line in ASCEND_{TOOLKIT_HOME,HOME_PATH,INSTALL_PATH,CUSTOM_PATH}="$root" "ASCEND_OPP_PATH=$root/opp" \
      "LD_LIBRARY_PATH=$root/lib64:/a b:/c" "PKG_CONFIG_PATH=$root/lib64/pkgconfig" \
      "CMAKE_PREFIX_PATH=$root" "CMAKE_LIBRARY_PATH=$root/lib64"; do
      says $'\n'"$line"$'\n'
    done
    [[ $output != *_foothill_* ]] || fail "$shell kept a helper function"
  done
done

variables() {
  grep -E '^(ASCEND_.*|(LD_LIBRARY_|PKG_CONFIG_|CMAKE_PREFIX_|CMAKE_LIBRARY_)?PATH)=' | sort
}
same "$(foothill run env | variables)" "$(source "$prefix/set_env.sh" && env | variables)"

expect 1 bash "$prefix/set_env.sh"
says "use: source"

mkdir a:b
cp "$prefix/set_env.sh" a:b
expect 1 bash -c 'source a:b/set_env.sh'
says colon
