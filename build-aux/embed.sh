#!/bin/sh
# Prints C source that holds text files, as a table of ltl_resource.
# usage: embed.sh SYMBOL ENDING FOLDER FILE...
# Each is named after its file, without ENDING; or, if that is "/", after its path below the top.
set -eu
symbol=$1
ending=$2
cd "$3"
shift 3
echo '#include "core/module.h"'
index=0
for file; do
    echo "static const unsigned char text_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done
echo "const ltl_resource ${symbol}[] = {"
index=0
for file; do
    if [ "$ending" = / ]; then name=${file#*/}; else name=$(basename "$file" "$ending"); fi
    echo "{\"$name\", (const char *)text_$index},"
    index=$((index + 1))
done
echo '{0}};'
