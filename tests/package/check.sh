#!/usr/bin/env bash
# check.sh installed|fetched|deb|old_xxhash SOURCE BUILD: uses the package as an outside project or a user would.
set -euo pipefail
source=$2
build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

expect() {
  [[ $1 == "$2" ]] && return
  echo "expected '$2', got '$1'" >&2
  exit 1
}

# Builds the outside project with the program's and the tests' dependencies out of reach.
consume() {
  cp -r "$source/tests/package/consumer" .
  cmake -S consumer -B consumer-build --no-warn-unused-cli "$@" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,GTest,MPI,PkgConfig,Python3,nlohmann_json}=ON
  cmake --build consumer-build
  expect "$(consumer-build/consumer)" "516 5"
}

check_tree() {
  local program=$1/bin/inarow name address server
  expect "$(echo 2 2 3 | "$program" answer connect3)" 516
  exec 3< <(exec "$program" serve --port 0)
  server=$!
  read -r address <&3
  kill "$server"
  expect "${address%:*}" http://127.0.0.1
  "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z ]*[a-z]\)  .*/\1/p' >commands
  grep -qx count commands
  while read -r name; do
    zcat -f "$1"/share/man/man1/inarow.1* | grep -A1 '^\.SS' | grep "inarow $name "
  done <commands
  diff -r "$source/include/inarow" "$1/include/inarow"
}

case $1 in
installed)
  cmake --install "$build" --prefix "$scratch/first"
  mv first moved
  check_tree moved
  # Only standard headers and our own: those of third parties have a dot or a slash.
  expect "$(grep -rh '^#include' moved/include | grep -Ev '<[a-z_]+>|"inarow/' || true)" ""
  consume -DCMAKE_PREFIX_PATH="$scratch/moved"
  # A search that fails leaves the caller's variables alone.
  mkdir careful
  # shellcheck disable=SC2016
  echo 'cmake_minimum_required(VERSION 3.22)
    project(careful LANGUAGES CXX)
    find_package(inarow QUIET)
    message(STATUS "result: ${inarow_FOUND} [${CMAKE_MODULE_PATH}]")' >careful/CMakeLists.txt
  expect "$(cmake -S careful -B careful-build -DCMAKE_PREFIX_PATH="$scratch/moved" -DCMAKE_MODULE_PATH=/ours \
    -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON | sed -n 's/.*result: //p')" "0 [/ours]"
  ;;
fetched)
  # A repository of the files as they are now, committed or not.
  mkdir repository
  tar -C "$source" -c --exclude=./build --exclude='./build-*' --exclude=.git --exclude=node_modules . |
    tar -C repository -x --no-same-owner
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --message=Snapshot
  consume -DINAROW_URL="file://$scratch/repository" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  ;;
deb)
  command -v dpkg-deb >/dev/null || exit 77
  cpack --config "$build/CPackConfig.cmake" -B .
  expect "$(dpkg-deb --field inarow_*.deb Package)" inarow
  expect "$(dpkg-deb --field inarow_*.deb Depends | grep -o 'libc6\|mpi')" libc6
  dpkg-deb --extract inarow_*.deb unpacked
  check_tree unpacked/usr
  expect "$(ls unpacked/usr/bin)" inarow
  expect "$(zgrep -c '^======== ' unpacked/usr/share/doc/inarow/third-party-licenses.gz)" 4
  expect "$(ls unpacked/usr/share/man/man1)" inarow.1.gz
  expect "$(zcat unpacked/usr/share/doc/inarow/changelog.gz | dpkg-parsechangelog -l - -S Version)" \
    "$(dpkg-deb --field inarow_*.deb Version)"
  if [[ -x $build/inarow-mpi ]]; then
    dpkg-deb --field inarow-mpi_*.deb Depends | grep libopenmpi
    dpkg-deb --extract inarow-mpi_*.deb unpacked
    ls -L unpacked/usr/{bin/inarow-mpi,share/man/man1/inarow-mpi.1.gz,share/doc/inarow-mpi/{copyright,changelog.gz}}
  fi
  ;;
old_xxhash)
  printf '#define XXH_VERSION_NUMBER 704\n' >xxhash.h
  "$CXX" -std=c++20 -E -I . -I "$source/src" "$source/src/support/files/checksum.cpp" >/dev/null 2>errors && exit 1
  grep 'needs xxHash 0.8.0' errors
  ;;
esac
