#!/usr/bin/env bash
# includes_test.sh CMAKE SOURCE: shows that the build's check of includes passes and fails where it should.
set -euo pipefail
cmake=$1
check=$2/cmake/CheckIncludes.cmake
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect VERDICT FILE LINE, in a layer that uses `support`.
expect() {
  local folder=${2%/*} verdict=passes
  rm -rf "$scratch/tree"
  mkdir -p "$scratch/tree/$folder"
  echo "$3" >"$scratch/tree/$2"
  "$cmake" -DLAYER="$(cut -d/ -f2 <<<"$2")" -DUSES=support -DROOT="$scratch/tree" -DFOLDER="$scratch/tree/$folder" \
    -P "$check" 2>"$scratch/errors" || verdict=$(tr -s ' \n' ' ' <"$scratch/errors")
  [[ $verdict == *"$1"* ]] && return
  echo "$2 with $3: expected '$1', got '$verdict'" >&2
  exit 1
}

for line in '<vector>' '<immintrin.h>' '<boost/config.hpp>' '"support/work/work.hpp"' '"count/plan.hpp"' '"inarow/board.hpp"'; do
  expect passes src/count/a.cpp "#include $line"
done
expect "may not use solve" src/count/a.cpp '#include "solve/cache.hpp"'

for file in src/platform/a.cpp src/contest/process/a.cpp; do
  expect passes $file '#include <unistd.h>'
done
for file in src/count/paths/a.hpp src/support/a.cpp src/contest/a.cpp app/cli/a.cpp app/serve/a.cpp; do
  expect "belong in src/platform" $file '#include <unistd.h>'
done
expect "belong in src/platform" src/count/a.cpp '#  include <sys/mman.h>  // for mmap'
