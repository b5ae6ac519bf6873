# Fuzzes every parser; it needs `cargo install --locked cargo-fuzz` and a C++ compiler.
# `make fuzz-records` runs one target. What a target finds is left in fuzz/artifacts.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := protocols records sgf pgn rules books training ggs
CORPUS := fuzz/corpus

.PHONY: fuzz

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

# The sanitizers need a nightly compiler.
fuzz-%: fuzz/Cargo.lock | $(CORPUS)
	cargo fuzz run --sanitizer none --codegen-units 16 $* -- -max_total_time=$(FUZZ_SECONDS) -timeout=20

# The versions of the crates are those that the product is built with.
fuzz/Cargo.lock: Cargo.lock
	cp $< $@

# The first inputs are the manual's examples and the tests' files.
$(CORPUS): | build
	mkdir -p $(FUZZ_TARGETS:%=$@/%)
	awk '/^```/ { n++ } /^> / { print substr($$0, 3) > "$@/protocols/" n }' protocol.md
	awk '/^```/ { n++; next } n % 2 { print > "$@/records/" n }' docs/formats.md
	for format in ggf sgf pgn wtb obf transcript diagram grid csv json; do \
		$(OUTFLANK) convert tests/fixtures/version-1.match.ggf --to $$format > $@/records/$$format; done
	printf 'black;white;date;moves\n"A; B";C;2024-01-02;f5d6\n' > $@/records/table
	echo '{"players":[{"name":"A"}],"position":{"startPos":"f5d6","moves":[{"m":"c3"}]}}' > $@/records/quest
	echo '{"4":{"board_player":34628173824,"board_opponent":68853694464,"player":0,"policy":-1}}' > $@/records/egaroucid
	printf '%%!PS\n%%%%Othello-moves: F5D6\n' > $@/records/eps
	$(OUTFLANK) convert f5d6 --to svg > $@/records/svg
	echo 'XY[a][b]C[start];B[fe]C[a \] b]TE[1]CR[aa:bb]LB[c3:x](;W[d6]V[1]BL[9];B[c3])(;C[or];W[f6]CM[csl:x]))' > $@/sgf/tree
	echo '{start} f5 d6?! $$14 {[%eval 1] [%AR a1:b2] a &#125;} ({or} 1... f6 2. e6 (2. c4)) 2. c3 ; rest' > $@/pgn/tree
	printf '4x4,anti,holes=a1,discs=8\n#----OX--XO----- X\nb1 c1\n' > $@/rules/board
	echo 10x10,octagon,parallel,free-start,no-pass,one-way,handicap=2 | tr , '\n' | split -l 1 - $@/rules/
	cp tests/fixtures/version-1.data $@/records
	cp tests/fixtures/ggs/* $@/ggs
	cp tests/fixtures/version-1.book $@/books
	$(OUTFLANK) book export tests/fixtures/version-1.book $@/books/edax.dat
	cp tests/fixtures/version-1.data tests/fixtures/version-1.weights $@/training
