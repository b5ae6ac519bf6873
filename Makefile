.PHONY: build test test-long test-samples lint bench

OUTFLANK := target/release/outflank
# The public test positions and game records, which are not part of the repository.
POSITIONS ?= $(wildcard ../shared/samples/obf)

build:
	cargo build --release --locked

test:
	cargo test --locked

test-long:
	cargo test --release --lib -- --ignored long_

test-samples:
	cargo test --release -- --ignored samples_

lint:
	cargo fmt --check
	cargo clippy --all-targets --locked -- -D warnings
	rustfmt --check --edition 2024 fuzz/targets/*.rs
	cargo clippy --lib --locked -- --cfg fuzzing -D warnings

# Set EDAX to the peer's command for the side-by-side columns.
bench:
	cargo bench --bench solver -- $(if $(POSITIONS),--positions $(POSITIONS))

include make/*.mk
