#!/usr/bin/env bash
# Builds this platform's archive in target/dist: the command, the manual and the shell completions.
# CARGO_BUILD_TARGET chooses another platform whose programs run here. On Windows it runs in Git's bash.
set -euo pipefail
cd "$(dirname "$0")/.."

platform=${CARGO_BUILD_TARGET:-$(rustc --print host-tuple)}
build=${CARGO_TARGET_DIR:-target}
# With the C runtime linked in, the command needs no newer glibc and no Visual C++ redistributable.
# The --target keeps the flag away from the macros, which cannot be linked so.
RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" CARGO_PROFILE_RELEASE_STRIP=symbols \
    cargo build --release --locked --target "$platform"

program=$build/$platform/release/outflank
[[ $platform == *windows* ]] && program+=.exe
version=$("$program" --version)
name=outflank-${version##* }-$platform
folder=target/dist/$name

rm -rf "$folder"
mkdir -p "$folder/completions" "$folder/bench"
cp -R "$program" README.md CHANGELOG.md protocol.md docs examples "$folder"
cp bench/README.md "$folder/bench"
for completion in bash:outflank.bash zsh:_outflank fish:outflank.fish powershell:outflank.ps1 elvish:outflank.elv; do
    "$program" completions "${completion%:*}" >"$folder/completions/${completion#*:}"
done
# The copy must work, with the weights inside it.
"$folder/outflank" bench

cd target/dist
if [[ $platform == *windows* ]]; then
    # The system's tar writes zip files, and Git's does not.
    "$SYSTEMROOT/System32/tar.exe" --auto-compress -cf "$name.zip" "$name"
else
    tar -czf "$name.tar.gz" "$name"
fi
rm -r "$name"
ls "$PWD/$name".*
