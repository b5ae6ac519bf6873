#!/usr/bin/env bash
# Builds the C library: make/c.sh [FOLDER [PROFILE [CARGO'S FLAGS]]]. CARGO_BUILD_TARGET chooses
# another platform. On Windows it runs in Git's bash.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=${1:-target/dist/c}
profile=${2:-unwind}
platform=${CARGO_BUILD_TARGET:-$(rustc --print host-tuple)}
build=${CARGO_TARGET_DIR:-target}/${CARGO_BUILD_TARGET:+$CARGO_BUILD_TARGET/}${profile/dev/debug}
# The compiler notes here which of the system's libraries the static one needs.
needs=$build/outflank.needs

flags=(--print "native-static-libs=$needs")
case $platform in
*windows-msvc) libraries=(outflank.lib outflank.dll outflank.dll.lib) ;;
*windows*) libraries=(liboutflank.a outflank.dll liboutflank.dll.a) ;;
*apple*)
    libraries=(liboutflank.a liboutflank.dylib)
    flags+=(-C "link-arg=-Wl,-install_name,@rpath/liboutflank.dylib")
    ;;
*)
    libraries=(liboutflank.a liboutflank.so)
    flags+=(-C "link-arg=-Wl,-soname,liboutflank.so")
    ;;
esac
cargo rustc --locked --package outflank-c --profile "$profile" "${@:3}" -- "${flags[@]}"

mkdir -p "$folder/include" "$folder/lib/pkgconfig"
cp c/include/outflank.h "$folder/include"
cp "${libraries[@]/#/$build/}" "$folder/lib"
version=$(cargo pkgid --package outflank-c)
sed -e "s/@VERSION@/${version##*[@#]}/" -e "s|@NEEDS@|$(cat "$needs")|" c/outflank.pc.in \
    >"$folder/lib/pkgconfig/outflank.pc"
