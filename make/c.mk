# The C interface. `make c` needs only Rust; its tests need a C compiler and pkg-config.

C_FILES := target/c-tests
C_CONFIG := PKG_CONFIG_PATH=$(CURDIR)/$(C_FILES)/lib/pkgconfig pkg-config outflank
C_FLAGS := -std=c99 -Wall -Wextra -Wpedantic -Werror
C_BOARD := '--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X'
# With the command's features, Cargo takes the library that `make test` has built.
C_SHARED_BUILD := --features outflank/default
# The system's, if it has the version that wrote the header.
CBINDGEN ?= $(or $(shell cbindgen --version 2>/dev/null | grep -q ' 0\.29\.' && command -v cbindgen),target/cbindgen/bin/cbindgen)
# `make test-c VALGRIND=` does without it.
VALGRIND ?= valgrind --quiet --error-exitcode=9 --leak-check=full --fair-sched=yes
# The tests start helper threads, which may still be ending at the exit. Their memory is "possibly lost".
C_POOL_FLAGS = $(if $(VALGRIND),--errors-for-leak-kinds=definite --show-leak-kinds=definite)
PHONES := aarch64-linux-android aarch64-apple-ios

.PHONY: c c-header test-c lint-c check-phones c-packages

c:
	make/c.sh

c-header: $(CBINDGEN)
	$(CBINDGEN) --config c/cbindgen.toml --output c/include/outflank.h c/src/lib.rs

# The tests link the shared library, and the example the static one.
test-c:
	make/c.sh $(C_FILES) dev $(C_SHARED_BUILD)
	cargo test --locked --package outflank-c $(C_SHARED_BUILD)
	$(CC) $(C_FLAGS) tests/c/interface.c -o $(C_FILES)/interface -pthread \
		$$($(C_CONFIG) --cflags --libs) -Wl,-rpath,$(CURDIR)/$(C_FILES)/lib
	$(CC) $(C_FLAGS) examples/solve.c -o $(C_FILES)/solve \
		$$($(C_CONFIG) --cflags --libs --static | sed 's|-loutflank|$(C_FILES)/lib/liboutflank.a|')
	$(CXX) -Wall -Wextra -Werror -fsyntax-only -x c++ c/include/outflank.h
	$(VALGRIND) $(C_POOL_FLAGS) $(C_FILES)/interface
	score=$$($(VALGRIND) $(C_FILES)/solve $(C_BOARD)) && test "$$score" = 18

# The header is what the source gives.
lint-c: $(CBINDGEN)
	$(CBINDGEN) --config c/cbindgen.toml c/src/lib.rs | diff c/include/outflank.h -

c-packages:
	@dpkg -s valgrind pkg-config g++ >/dev/null 2>&1 || { $(CLIENT_SUDO) apt-get update && \
		$(CLIENT_SUDO) apt-get install -y --no-install-recommends valgrind pkg-config g++; }
	@# Where the system has it, this saves building it.
	-@command -v cbindgen >/dev/null || $(CLIENT_SUDO) apt-get install -y --no-install-recommends cbindgen-web

# Needs `rustup target add` for each of them, but no SDK, since nothing is linked.
check-phones:
	cargo check --locked --package outflank-c $(PHONES:%=--target %)

target/cbindgen/bin/cbindgen:
	CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root target/cbindgen cbindgen@0.29.4
