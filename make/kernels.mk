# The kernels that this processor may lack, each against its portable twin under an emulator.
# Both targets need x86-64 Debian or Ubuntu, and these packages:
#   test-aarch64: qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross,
#                 and `rustup target add aarch64-unknown-linux-gnu`
#   test-avx512:  bochs bochs-term vgabios

KERNEL_FILES := target/kernels
KERNEL_TESTS := cargo test --lib
KERNEL_AARCH64 := CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
	$(KERNEL_TESTS) --target aarch64-unknown-linux-gnu kernel::

.PHONY: test-aarch64 test-avx512

# A Cortex-A72 has no dot products, and must fall back on the portable kernel.
test-aarch64:
	QEMU_CPU=neoverse-n1 OUTFLANK_KERNEL=neon $(KERNEL_AARCH64)
	QEMU_CPU=cortex-a72 $(KERNEL_AARCH64)

# The runner only copies the tests. Bochs may start in its debugger, and always exits with failure.
test-avx512: $(KERNEL_FILES)/firmware.rom
	RUSTFLAGS="-C target-feature=+crt-static" $(KERNEL_TESTS) --target x86_64-unknown-linux-gnu \
		--config 'target.x86_64-unknown-linux-gnu.runner = ["sh", "-c", "cp \"$$0\" $(KERNEL_FILES)/tests"]'
	echo continue | TERM=dumb BOCHS_FIRMWARE=$< BOCHS_PROGRAM=$(KERNEL_FILES)/tests \
		timeout --signal=KILL 600 bochs -q -f tests/bochs/bochsrc 2>&1 | tee $(KERNEL_FILES)/bochs.log
	grep -q 'checking avx512' $(KERNEL_FILES)/bochs.log
	grep -q 'test result: ok' $(KERNEL_FILES)/bochs.log

$(KERNEL_FILES)/firmware.rom: tests/bochs/firmware.s
	mkdir -p $(@D)
	as -o $@.o $<
	ld -Ttext=0xF0000 --entry=0xFFFF0 --oformat=binary -o $@ $@.o
