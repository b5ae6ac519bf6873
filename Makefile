.PHONY: build dist test test-long test-samples test-installed gnu-parallel lint check-core check-size bench

OUTFLANK := target/release/outflank
# The public test positions and game records, which are not part of the repository.
POSITIONS ?= $(wildcard ../shared/samples/obf)

build:
	cargo build --release --locked

dist:
	make/dist.sh

test:
	cargo test --locked

test-long:
	cargo test --release -- --ignored long_

test-samples:
	cargo test --release -- --ignored samples_

# Needs bash, GNU parallel, tmux, Chromium and gtp-rhino. INSTALLED=tmux picks one.
test-installed:
	cargo test --locked --test shell --test matches --test protocols --test records -- --ignored \
		$(or $(INSTALLED:%=installed_%),installed_)

# Debian's moreutils has another program of this name.
gnu-parallel:
	@parallel --version 2>/dev/null | grep -q GNU || { $(CLIENT_SUDO) apt-get update && \
		$(CLIENT_SUDO) apt-get install -y --no-install-recommends parallel; }

# The library without the tools builds, and needs no crate for terminals, command lines or servers.
check-core:
	cargo check --lib --examples --no-default-features --locked
	@mkdir -p target
	cargo tree --no-default-features --locked --edges normal --prefix none > target/core-crates
	! grep -E '^(clap|crossterm|ctrlc|hyper|indicatif|tokio) ' target/core-crates

# crates.io takes no package over 10 MB, and the weights and the book are most of ours.
check-size:
	rm -rf target/size
	cargo package --locked --no-verify --allow-dirty --target-dir target/size
	test "$$(cat target/size/package/outflank-*.crate | wc -c)" -lt 10000000

# An ignored test's name tells which target runs it. `engine` is the mock engine, and no test.
# LINTED=--workspace takes in the bindings, which needs Python.
lint:
	! grep -r -A2 '#\[ignore' src tests | grep ' *fn ' | grep -vE 'fn (long_|samples_|installed_|engine\()'
	cargo fmt --check
	cargo clippy $(LINTED) --all-targets --all-features --locked -- --cfg fuzzing -D warnings
	rustfmt --check --edition 2024 fuzz/targets/*.rs

# Set EDAX to the peer's command for the side-by-side columns.
bench:
	cargo bench -- solver $(if $(POSITIONS),--positions $(POSITIONS))

include make/*.mk
