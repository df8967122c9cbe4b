#!/bin/sh
# Prints C source that holds text files, as a table of ltl_resource.
# usage: embed.sh SYMBOL ENDING FOLDER FILE...    (each is named after its file, without ENDING)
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
    echo "{\"$(basename "$file" "$ending")\", (const char *)text_$index},"
    index=$((index + 1))
done
echo '{0}};'
