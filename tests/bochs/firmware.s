# A ROM that runs the kernel tests on a bare emulated processor, in seconds: it loads a static,
# position-independent Linux program and answers the few system calls that a Rust test makes.
# Any exception stops the emulator.

	.intel_syntax noprefix
	.set ROM, 0xF0000
	.set PAGE_TABLES, 0x1000
	.set HEAP_END, 0x4000		# two variables
	.set SAVED, 0x4008
	.set STACK, 0x1000000
	.set PROGRAM, 0x1000000
	.set FILE, 0x8000000		# as in bochsrc
	.set HEAP, 0x10000000
	.set EFER, 0xC0000080
	.set STAR, 0xC0000081
	.set LSTAR, 0xC0000082
	.set FS_BASE, 0xC0000100
	.set CONSOLE, 0xE9
	.set POWER, 0x8900

	.macro write_msr register, low, high=0
	mov ecx, \register
	mov eax, offset \low
	mov edx, \high
	wrmsr
	.endm

	.code16
rom:	lgdt cs:[descriptor_table - rom]
	mov eax, 1
	mov cr0, eax
	data32 ljmp 24, offset protected

	.code32
protected:
	mov eax, 16
	mov ds, eax
	# Bochs reads the file in one piece, but assigns memory in the order of first use.
	mov esi, FILE
1:	mov al, [esi]
	add esi, 0x1000
	cmp esi, HEAP
	jb 1b

	# Map the first gigabyte to itself.
	mov dword ptr [PAGE_TABLES], PAGE_TABLES + 0x1003
	mov dword ptr [PAGE_TABLES + 0x1000], PAGE_TABLES + 0x2003
	mov edi, PAGE_TABLES + 0x2000
	mov eax, 0x83
1:	mov [edi], eax
	add edi, 8
	add eax, 1 << 21
	cmp eax, 1 << 30
	jb 1b
	mov eax, PAGE_TABLES
	mov cr3, eax
	mov eax, 0x40620		# PAE, SSE and XSAVE
	mov cr4, eax
	write_msr EFER, 0x101		# long mode and system calls
	mov eax, 0x80000023		# paging, protection and the FPU
	mov cr0, eax
	ljmp 8, offset start

	.code64
start:	xor ecx, ecx
	xor edx, edx
	mov eax, 0xE7			# every register of AVX-512
	xsetbv
	write_msr STAR, 0, 8
	write_msr LSTAR, system_call
	mov qword ptr [HEAP_END], HEAP

	mov rbx, [FILE + 32]		# the ELF program headers
	movzx ebp, word ptr [FILE + 56]
1:	cmp dword ptr [FILE + rbx], 1	# a segment to load
	jne 2f
	mov rsi, [FILE + rbx + 8]
	mov rdi, [FILE + rbx + 16]
	mov rcx, [FILE + rbx + 32]
	add rsi, FILE
	add rdi, PROGRAM
	rep movsb
2:	add rbx, 56
	dec ebp
	jnz 1b

	mov esp, STACK - 0x1000
	mov edi, esp
	mov esi, offset initial_stack
	mov ecx, offset name - initial_stack
	rep movsb
	movzx eax, word ptr [FILE + 56]
	mov [rsp + header_count - initial_stack], rax
	mov rax, [FILE + 24]
	add rax, PROGRAM
	xor edx, edx
	jmp rax

	.macro on number, answer
	cmp eax, \number
	je \answer
	.endm

system_call:
	on 1, write
	on 9, mmap
	on 56, clone
	on 158, arch_prctl
	on 228, clock_gettime
	on 231, exit_group
	on 234, exit_group		# tgkill, by which a program aborts
	on 318, getrandom
	.irp number, 7, 10, 11, 13, 14, 202	# poll, mprotect, munmap, signals and futex
	on \number, succeed
	.endr
	mov rax, -38			# ENOSYS
	jmp rcx

write:	xor r11d, r11d
1:	cmp r11, rdx
	je 2f
	mov al, [rsi + r11]
	out CONSOLE, al
	inc r11
	jmp 1b
2:	mov rax, rdx
	jmp rcx

mmap:	lea rax, [rsi + 0xFFF]
	and rax, -0x1000
	xadd [HEAP_END], rax
	jmp rcx

clone:	mov rax, -11			# EAGAIN: the harness then runs the test on its own thread
	jmp rcx

getrandom:
	mov rax, rsi
	jmp rcx

arch_prctl:
	mov r11, rcx
	mov [SAVED], rdx
	mov eax, esi
	xor edx, edx
	mov ecx, FS_BASE
	wrmsr
	mov rdx, [SAVED]
	mov rcx, r11
	jmp succeed

clock_gettime:
	mov qword ptr [rsi], 0
	mov qword ptr [rsi + 8], 0
succeed:
	xor eax, eax
	jmp rcx

exit_group:
	mov esi, offset shutdown
	mov ecx, 8
	mov dx, POWER
	rep outsb
	hlt

	.balign 8
descriptors:
	.quad 0, 0x00209B0000000000, 0x00CF93000000FFFF, 0x00CF9B000000FFFF	# code64, data, code32
descriptor_table:
	.word 31
	.long descriptors

initial_stack:
	.quad 4, name, filter, serial, verbose, 0
	.quad kernel, 0
	.quad 3, PROGRAM + 64, 6, 0x1000, 25, name, 5	# AT_PHDR, AT_PAGESZ, AT_RANDOM, AT_PHNUM
header_count:
	.quad 0, 0, 0
name:	.asciz "tests"
filter:	.asciz "kernel::"
serial:	.asciz "--test-threads=1"
verbose: .asciz "--nocapture"
kernel:	.asciz "OUTFLANK_KERNEL=avx512"
shutdown: .ascii "Shutdown"

	.code16
	.org 0xFFF0			# where the processor starts
	ljmp ROM >> 4, 0
	.org 0x10000
