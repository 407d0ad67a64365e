#!/usr/bin/env bash
# Each public header compiles alone, and included twice, as strict C99 and C++11.
source "$(dirname "$0")/common.sh"

flags=(-Wall -Wextra -Werror -pedantic -fsyntax-only "-I$prefix/include")

compile() {
  cat >program.c
  gcc -std=c99 "${flags[@]}" program.c || fail "$1 as C99"
  g++ -std=c++11 -x c++ "${flags[@]}" program.c || fail "$1 as C++11"
}

mapfile -t headers < <(find "$prefix/include" -name '*.h' -printf '%P\n')
((${#headers[@]})) || fail "no header is installed"

for header in "${headers[@]}"; do
  [[ $header != aclnnop/level2/* ]] || continue # each is one #include, and is compiled below
  compile "$header" <<END
#include <$header>
#include <$header>
int main(void) { return 0; }
END
done

compile "printf through acl.h alone" <<END
#include <acl/acl.h>
int main(void) { return printf("%d", ACL_SUCCESS); }
END

compile "all headers beside the names that clients define" <<END
$(printf '#include <%s>\n' "${headers[@]}")
enum { ACL_CHECK, CHECK_RET, ACL_EVENT_DEFAULT };
int main(void) { return 0; }
END
