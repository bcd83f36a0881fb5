#!/usr/bin/env bash
# run.sh BUILD [NAME [SECONDS]] has libFuzzer try each target, or one, for a minute or that long. What it learns stays in
# BUILD/found. Leaks are looked for once, at the end.
set -euo pipefail
build=$(readlink -f "$1") here=tests/fuzz
cd "$(dirname "$0")/../.."

# The words for levels are the grammar's, and the names of the keywords and their fields.
words() {
  cat "$here/words/${1/#level/grammar}" 2>/dev/null || echo '"\xff\xff\xff\xff\x0f"'
  [[ $1 != level ]] || find scripts -path '*keywords*.lua' -exec cat {} + |
    sed -nE 's/.*\bname = "(\w+)".*/" \1="/p; s/^(\w+\.)?keywords\.(\w+) =.*/"\\x0a\2 "/p' | sort -u
}

for name in ${2:-$("$build/fuzz")}; do
  found=$build/found/$name
  mkdir -p "$found/corpus" "$found/faults"
  [[ ! -d $here/seeds/$name ]] || cp "$here/seeds/$name"/* "$found/corpus"
  words "$name" >"$found/words"
  if ! "$build/fuzz" --target="$name" --seeds="$found/corpus" -dict="$found/words" -artifact_prefix="$found/faults/" \
    -max_total_time="${3:-60}" -timeout=60 -close_fd_mask=2 -len_control=100 -detect_leaks=0 \
    -entropic_scale_per_exec_time=1 "$found/corpus" 2>"$found/log"; then
    grep -av '^#[0-9]' "$found/log" | tail -n 60 >&2
    echo "To see it again: $build/fuzz --target=$name $found/faults/FILE" >&2
    exit 1
  fi
  awk -v name="$name" '/DONE/ { printf "%-9s %9d runs, %5d edges of C, %6d features\n", name, substr($1, 2), $4, $6 }' "$found/log"
done
