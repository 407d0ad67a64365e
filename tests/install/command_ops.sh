#!/usr/bin/env bash
# `foothill ops` agrees with the exports, the headers and the vendor's pages.
source "$(dirname "$0")/common.sh"

same "$(foothill ops --json | jq -r '.operators[].name' | sort)" \
  "$(nm --dynamic --defined-only "$prefix/lib64/libopapi.so" | grep -oP 'aclnn\w+(?=GetWorkspaceSize)' | sort)"

# C refuses a second declaration that differs from the first.
{
  find "$prefix/include/aclnnop" -name '*.h' -printf '#include <aclnnop/%P>\n'
  foothill ops --json | jq -r '.operators[].signature + ";"'
} | gcc -fsyntax-only "-I$prefix/include" -x c - || fail "a signature is not the header's"

for name in ceil CEIL aclnnCeil aclnnCeilGetWorkspaceSize aclnn_ceil; do
  same "$(foothill ops $name --json | jq -c '[.operators[].name]')" '["aclnnCeil"]'
done
same "$(foothill ops ceil --soc 310P3 --json | jq -c '.operators[0].arguments[0] | {name, role, dtypes}')" \
  '{"name":"self","role":"input","dtypes":{"Ascend310P3":["FLOAT16","FLOAT","DOUBLE"]}}'
same "$(foothill ops --json isneginf | jq -r '.operators[0].chips[]' | xargs)" "$(echo Ascend910B{1..4})"

expect 0 foothill ops isneginf
says "aclnnIsNegInfGetWorkspaceSize(const aclTensor* self," $'Ascend910A\n    not on this chip' "out      BOOL"
[[ $output != *unconfirmed* ]] || fail "IsNegInf has a vendor's page"
expect 0 foothill ops add
says "aclnnAdd: self + alpha * other" "#include <aclnnop/aclnn_add.h>" unconfirmed
expect 0 foothill ops --soc=910a
says aclnnSigmoid UINT32
[[ $output != *BFLOAT16* ]] || fail "Ascend910A has no BFLOAT16"

expect 1 foothill ops sigmiod
says "did you mean aclnnSigmoid?"
expect 1 foothill ops Teleport
says '"Teleport"'
