#!/usr/bin/env bash
# `foothill ops` agrees with the exports, the headers and the vendor's pages.
source "$(dirname "$0")/common.sh"

same "$(foothill ops --json | jq -r '.operators[].name' | sort)" \
  "$(nm --dynamic --defined-only "$prefix/lib64/libopapi.so" | grep -oP 'acl\w+(?=GetWorkspaceSize)' | sort)"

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
same "$(foothill ops --json isneginf | jq -r '.operators[0].chips[]' | xargs)" "$(echo Ascend910{B1,B2,B2C,B3,B4,B4-1,_9382,_9391})"

expect 0 foothill ops isneginf
says "aclnnIsNegInfGetWorkspaceSize(const aclTensor* self," "out      BOOL"
[[ $output =~ Ascend310P\*[^$'\n']*Ascend910A[^$'\n']*$'\n    not on this chip' ]] || fail "the chips are not grouped"
[[ $output != *unconfirmed* ]] || fail "IsNegInf has a vendor's page"
expect 0 foothill ops add
says "aclnnAdd: self + alpha * other" "#include <aclnnop/aclnn_add.h>" unconfirmed
expect 0 foothill ops --soc=910a
says aclnnSigmoid UINT32
[[ $output != *BFLOAT16* ]] || fail "Ascend910A has no BFLOAT16"

same "$(foothill ops --list | cut -d' ' -f1)" "$(foothill ops --json | jq -r '.operators[].name' | sort)"
same "$(foothill ops --list Is_Neg)" "aclnnIsNegInf  self == -inf"
expect 1 foothill ops --list isneginf --soc 310P3
says 'no operator of that chip has "isneginf"'
expect 2 foothill ops --list --json

expect 1 foothill ops sigmiod
says "did you mean aclnnSigmoid?"
expect 1 foothill ops Teleport
says '"Teleport"'

# PyTorch's names.
expect 0 foothill ops isneginf
says "In PyTorch: isneginf"
found() { foothill ops "$1" --json | jq -r '.operators[].name' | sort | xargs; }
for name in nll_loss_forward aten::nll_loss_forward torch.ops.aten.NLL_loss_forward; do
  same "$(found $name)" aclnnNLLLoss
done
same "$(found torch.fmod)" "aclnnFmodScalar aclnnFmodTensor"
same "$(found Tensor.fmod_)" "aclnnInplaceFmodScalar aclnnInplaceFmodTensor"
same "$(found torch.linalg.qr)" aclnnLinalgQr
same "$(found npu_rms_norm)" aclnnRmsNorm
same "$(foothill ops --json | jq -r '.operators[] | select(.pytorch != []) | .name' | sort)" \
  "$(grep -oP '^\{"\Kacl\w+' "$here/../../src/cli/pytorch_names.inc" | sort --unique)"

# Grades of evidence, and the facts behind them.
foothill ops --json >all.json
same "$(jq -c '[.operators[] | select(.name | test("^aclnn(Sigmoid|Expm1|Adds)$")) | [.name, .grades.Ascend910B3, .grades.Ascend310B1]] | sort' all.json)" \
  '[["aclnnAdds","reported","assumed"],["aclnnExpm1","reported","assumed"],["aclnnSigmoid","page","assumed"]]'
expect 0 foothill ops expm1 --soc 910B3
says "Evidence: reported in part" "does not take INT8" "sglang#29011"
expect 0 foothill ops expm1 --soc 910A
says "Evidence: assumed"
# Every fact is about an operator and an argument that exist, and Foothill takes what a chip does.
same "$(jq '[.operators[].facts[] | select(.kind != "limit")] | length' all.json)" \
  "$(grep --count '^FACT' "$here/../../src/ops/evidence/dtypes.inc")"
same "$(jq -c '[.operators[] | . as $op | .facts[] | . as $fact
  | ($op.arguments | map(select(.name == $fact.argument))[0].dtypes[$fact.chips[0]]) as $taken
  | select($taken == null or ((.kind == "only" or .kind == "at least") and ([.statement | scan("\\b[A-Z]{3,}[0-9]*\\b")] - $taken != [])))
  | $op.name]' all.json)" "[]"
