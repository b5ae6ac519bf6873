# Under emulators: all tests for 64-bit Arm, and the AVX-512 kernels against their portable twins.
# Both targets need x86-64 Debian or Ubuntu, and these packages:
#   test-aarch64: qemu-user qemu-user-binfmt gcc-aarch64-linux-gnu libc6-dev-arm64-cross,
#                 and `rustup target add aarch64-unknown-linux-gnu`
#   test-avx512:  bochs bochs-term vgabios

KERNEL_FILES := target/kernels
KERNEL_AARCH64 := CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	QEMU_LD_PREFIX=/usr/aarch64-linux-gnu cargo test --locked --target aarch64-unknown-linux-gnu

.PHONY: test-aarch64 test-avx512

# Under QEMU one skipped test measures the emulator's memory, and the other gets no error from starting a missing program.
# A Cortex-A72 has none of the later extensions, and the kernel must need none.
test-aarch64:
	QEMU_CPU=neoverse-n1 OUTFLANK_KERNEL=neon $(KERNEL_AARCH64) --lib --tests -- \
		--skip within_little_memory --skip an_engine_that_cannot_start
	QEMU_CPU=cortex-a72 OUTFLANK_KERNEL=neon $(KERNEL_AARCH64) --lib kernel::

# The runner only copies the tests. Bochs may start in its debugger, and always exits with failure.
test-avx512: $(KERNEL_FILES)/firmware.rom
	RUSTFLAGS="-C target-feature=+crt-static" cargo test --lib --target x86_64-unknown-linux-gnu \
		--config 'target.x86_64-unknown-linux-gnu.runner = ["sh", "-c", "cp \"$$0\" $(KERNEL_FILES)/tests"]'
	echo continue | TERM=dumb BOCHS_FIRMWARE=$< BOCHS_PROGRAM=$(KERNEL_FILES)/tests \
		timeout --signal=KILL 600 bochs -q -f tests/bochs/bochsrc 2>&1 | tee $(KERNEL_FILES)/bochs.log
	grep -q 'checking avx512' $(KERNEL_FILES)/bochs.log
	grep -q 'test result: ok' $(KERNEL_FILES)/bochs.log

$(KERNEL_FILES)/firmware.rom: tests/bochs/firmware.s
	mkdir -p $(@D)
	as -o $@.o $<
	ld -Ttext=0xF0000 --entry=0xFFFF0 --oformat=binary -o $@ $@.o
