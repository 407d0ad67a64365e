#!/usr/bin/env bash
# `foothill scan` reads a source as a compiler does, however it was saved, or says why it cannot.
source "$(dirname "$0")/common.sh"

# found <path>...: each name with its line.
found() {
  { foothill scan --json "$@" || true; } | jq -r '.calls[] | "\(.name):\(.line)"' | xargs
}

# In each of these encodings, the second byte of one of the characters is that of a backslash.
cat >clean.txt <<'END'
#include <atb/teleport.h>
// 功誠
#define CALL(op) \
  aclnn##op(0)
void f() { puts("功"); aclrtOne(); puts("誠"); puts("aclrtQuoted()"); }
void g() { puts("誠\"功\\"); aclrtTwo(); puts("a \
aclrtContinued()"); CALL(Three); }
END
for encoding in UTF-8 GBK GB18030 BIG5 SHIFT_JIS; do
  for ending in '\n' '\r\n' '\r'; do
    iconv -f UTF-8 -t $encoding clean.txt | sed -z "s/\n/$ending/g" >saved.cpp
    same "$encoding $ending $(found saved.cpp)" \
      "$encoding $ending aclnnThree:7 aclrtOne:5 aclrtTwo:6 atb/teleport.h:1"
  done
done
printf '\xEF\xBB\xBF' | cat - clean.txt >saved.cpp
same "$(found saved.cpp)" "aclnnThree:7 aclrtOne:5 aclrtTwo:6 atb/teleport.h:1"
for encoding in UTF-16 UTF-16BE UTF-32; do
  iconv -f UTF-8 -t $encoding clean.txt >saved.cpp
  expect 2 foothill scan saved.cpp
  says "save it as UTF-8"
done

# What hides the rest of a line or of the file gets a note.
for case in 'f("\xE9\\""); aclrtHidden("");:line 2 leaves a quote open' \
  '/* aclrtHidden();:comment that starts on line 2' 'R"x(\naclrtHidden();:string that starts on line 2' \
  '#if 0\naclrtHidden();:line 2 has no #endif'; do
  printf "\n${case%%:*}\n" >cut.c
  expect 2 foothill scan cut.c
  says '"cut.c" may have more calls' "${case#*:}"
done

cat >tricky.cpp <<'END'
#error don't
#include <atb/teleport.h>
int a = 0xFF'FF'FF + aclrtOne();
int b = f(ERR"(") + aclrtTwo();
// a comment that goes on \
aclrtCommented();
END
same "$(found tricky.cpp)" "aclrtOne:3 aclrtTwo:4 atb/teleport.h:2"

# Seeded nests of conditionals, against the preprocessor. A call counts if either value of X has it.
nest() {
  local depth=$1 conditions=(0 1 '(0)' '0 /* off */' '0 && X' '0 || X' X) i
  echo "aclrtCall$((++count))();"
  for ((i = 0; i < 2 && depth > 0; ++i)); do
    echo " # if ${conditions[RANDOM % 7]//X/X$((++count))}"
    nest $((depth - 1))
    if ((RANDOM % 2)); then echo "#elif ${conditions[RANDOM % 7]//X/X$((++count))}" && nest 0; fi
    if ((RANDOM % 2)); then echo "#else" && nest $((depth - 1)); fi
    echo "#endif"
  done
}
RANDOM=12 count=0
nest 3 >nest.c
# Each branch is reached with some of the flags set, so try many seeded choices of them.
mapfile -t flags < <(grep -o 'X[0-9]*' nest.c)
for ((round = 0; round < 100; ++round)); do
  for flag in "${flags[@]}"; do printf '#undef %s\n#define %s %d\n' "$flag" "$flag" $((RANDOM % 2)); done
  cat nest.c
done >rounds.c
same "$(found nest.c | grep -o 'aclrt\w*' | sort)" "$(gcc -E -P rounds.c | grep -o 'aclrt\w*' | sort -u)"

mkdir macros
cat >macros/call.h <<'END'
#define DEFINE_Backward(op) aclnnInplace##op##Backward##GetWorkspaceSize(0)
#define wrap(x, name) DEFINE_Backward(name)
wrap(0, Warp)
END
echo 'DEFINE_Backward(Beam)' >macros/use.cpp
same "$(found macros)" "aclnnInplaceBeamBackward:1 aclnnInplaceWarpBackward:3"
echo '#define JOIN(a, b) aclnn##a##b(0)' >join.h
expect 2 foothill scan join.h
says '"JOIN", in a way that cannot be followed'

# Files of 1 to 3 MB, on which a cost that grew as the square would pass these limits many times.
repeat() { awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf text, count }'; }
long=$(repeat 500000 M)
mkdir large
{ echo -n "#define $long(a) " && repeat 50000 'A%d(a) '; } >large/long_macro.c
{ echo -n "$long(" && repeat 100000 'B%d,' && echo ')'; } >large/long_use.c
{ echo -n '#define WIDE(' && repeat 100000 'p%d,' && echo -n 'z) ' && repeat 100000 'C(p%d) '; } >large/wide.c
{ repeat 200000 'aclrtFree(D(' && repeat 200000 '))'; } >large/deep.c
{ repeat 100000 '#if X\n' && repeat 100000 '#endif\n'; } >large/nested.c
{ echo '#define E0(a) aclnn##a()' && seq 50000 | awk '{ print "#define E" $1 "(a) E" $1 - 1 "(a)" }' &&
  echo 'E50000(Ceil)'; } >large/chain.c
expect 0 bash -c 'ulimit -v 1000000 -t 60 && "$0" scan large' "$prefix/bin/foothill"
says "ok       aclnnCeil" "Files: 6."
