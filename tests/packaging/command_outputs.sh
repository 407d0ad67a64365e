#!/usr/bin/env bash
# The command destroys no file, writes SARIF that CI takes, and lets no name act on the terminal.
source "$(dirname "$0")/common.sh"

mkdir work
cd work
gcc "$here/linked.c" "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}" -o program
cp "$here/linked.c" main.c
echo '[{"setting": 1}]' >data.json
echo 'leak:main' >known.txt
touch empty
ln -s data.json link.sarif
ln -s new.json alias
state() { find . -type f -exec cksum {} + | sort; }
before=$(state)

# refused <what the message says> <argument>...
refused() {
  expect 2 foothill run "${@:2}"
  says "$1"
  same "$(state)" "$before"
}
for flag in --sarif --trace; do
  refused "a source file" $flag main.c ./program
  refused "a source file" $flag absent.cpp ./program
  refused "a flag" $flag --stats ./program
  for file in ./program data.json known.txt link.sarif; do
    refused "was the name of the output forgotten?" $flag $file true
  done
  refused "also names" $flag empty ./program "$PWD/empty"
  refused "also names" $flag empty --suppressions empty ./program
  refused "Not a directory" $flag program/file true
  refused "regular file" $flag . ./program
done
refused "a source file" --trace 'main.c ' ./program
refused "also names" --sarif new.json --trace alias ./program

# An empty file and an earlier output are replaced, through a link and with the mode that they had.
chmod 640 empty
for round in 1 2; do
  expect 0 foothill run --sarif empty --trace alias ./program
  same "$(stat -c %a empty) $(jq -c '.runs[0].invocations' empty)" '640 [{"executionSuccessful":true}]'
  jq --exit-status 'length > 3' new.json >/dev/null
done
echo '{"cut' >old.sarif
expect 127 foothill run --sarif old.sarif ./absent
same "$(jq -c '.runs[0] | [.results, .invocations]' old.sarif)" '[[],[{"executionSuccessful":false}]]'
same "$(foothill run --sarif /dev/stdout true 2>/dev/null | jq -r .version)" 2.1.0

# One finding of each check, with no frame, as a process would log it.
expect 2 foothill run --checks teleport true
checks=$(grep -oP '\bout-of-bounds(, [a-z-]+)+' <<<"$output" | tr -d ,)
for check in $checks; do
  jq -nc --arg check "$check" \
    '{check: $check, severity: "warning", message: "m", advice: "a", parties: [{deed: "d", frames: []}]}'
done >../findings
printf '#!/bin/sh\ncat ../findings >>"$FOOTHILL_CHECK_LOG"\n' >reporter
chmod +x reporter
expect 0 foothill run --sarif all.sarif ./reporter
same "$(jq -c '.runs[0].results | map(.locations[0].physicalLocation.artifactLocation.uri) | unique' all.sarif)" \
  '["./reporter"]'
for text in shortDescription fullDescription help; do
  same "$(jq ".runs[0].tool.driver.rules | map(.$text.text | strings | select(test(\"mistake|advice\") | not))
    | unique | length" all.sarif)" "$(wc -w <<<"$checks")"
done

# With room for 2 KiB, as on a disk that fills up. The findings' log is smaller than that.
expect 2 bash -c 'ulimit -f 2 && exec "$0" run --sarif all.sarif ./reporter' "$prefix/bin/foothill"
says "cannot be written"
same "$(jq -c '.runs[0].invocations' all.sarif) $(find . -name '.foothill*')" '[{"executionSuccessful":false}] '

# ESC, DEL, and CSI both as a character and as a lone byte.
mkdir ../names
cd ../names
name=$'a\e[2J\x7f\xc2\x9b\x9b'
echo "#include \"acl/$name.h\"" >"$name.c"
touch "$name.py"
cp ../work/program "$name"
# is_plain <argument>...
is_plain() {
  output=$(foothill "$@" 2>&1) || true
  [[ $output == *2J* && $output != *[$'\e\x7f\x9b']* ]] || fail "raw bytes from $1: $(cat -v <<<"$output")"
}
is_plain scan .
is_plain scan --json .
is_plain scan "$name.py"
is_plain scan "--json=$name" "--$name"
is_plain run "$name"
is_plain run --sarif "$name" true
is_plain run --soc "$name" true
is_plain ops "$name"
is_plain ops --list "$name"
is_plain "$name"
