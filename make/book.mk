# The built-in opening book. Rebuild it after the evaluation changes; an interrupted build resumes.

BOOK_DIR ?= target/book
BUILD_BOOK := $(OUTFLANK) book build $(BOOK_DIR)/othello.book --max-loss 16

.PHONY: book

# People's first moves; the main lines; an engine's replies after every short opening; and the best
# line towards the solver, in small batches.
book: build
	mkdir -p $(BOOK_DIR)
	$(BUILD_BOOK) --positions 2500 --depth 19 --moves 9 --half-loss 2
	$(BUILD_BOOK) --positions 6500 --depth 20 --moves 37 --half-loss 1
	$(BUILD_BOOK) --positions 7700 --half-loss 0.1
	$(BUILD_BOOK) --positions 21500 --half-loss 0.4 --full-width 5
	$(BUILD_BOOK) --positions 24500 --half-loss 0.1 --batch 16
	mv $(BOOK_DIR)/othello.book data/othello.book
