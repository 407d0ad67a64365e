#!/usr/bin/env bash
# The commands of docs/tutorial.md give what it shows. The second argument is its program.
source "$(dirname "$0")/common.sh"

expect 0 foothill run --check "$2"
says "0.090 0.245 0.665"  # the softmax of 1, 2 and 3

sed 's/logits = upload(1, 3/logits = upload(3, 1/' "$2" >wrong.cpp
expect 1 foothill run wrong.cpp
says "aclnnMm: out has shape [3, 1]" 161002

sed /aclrtSynchronizeStream/d "$2" >hasty.cpp
expect 0 foothill run --streams lazy hasty.cpp
same "$output" "0.000 0.000 0.000"
expect 3 foothill run --check hasty.cpp
says "[missing-wait]" aclnnSoftmax
