#!/bin/sh
# Builds scoring/spelling/words.txt.gz from SCOWL, as Debian's package "scowl" installs it.
# Each line is a lower-case word and the smallest SCOWL size that holds it.
#
#   assets/recipes/wordlist.sh [/usr/share/dict/scowl]
set -eu
lists=${1:-/usr/share/dict/scowl}
export LC_ALL=C
for size in 10 20 35 40 50 55 60; do
	for file in "$lists"/english-*."$size" "$lists"/american-*."$size" "$lists"/british-*."$size" \
		"$lists"/british_z-*."$size" "$lists"/variant_1-*."$size"; do
		case $file in *-words.* | *-contractions.* | *-upper.* | *-abbreviations.*) ;; *) continue ;; esac
		grep -x "[A-Za-z']*" "$file" | grep -v "'s$" | tr '[:upper:]' '[:lower:]' | sed "s/$/ $size/"
	done
done | sort -s -u -k1,1 | gzip -9n >"$(dirname "$0")/../../scoring/spelling/words.txt.gz"
