# The built-in opening book. Rebuild it after the evaluation changes. An interrupted build keeps its
# searches but deepens for the whole time again. Other weights get a folder of their own.

BOOK_DIR ?= target/book-$(firstword $(shell cksum data/othello.weights))
NEW_BOOK = $(BOOK_DIR)/othello.book
BUILD_BOOK = $(OUTFLANK) book build $(NEW_BOOK) --depth 18 --max-loss 16
DEEPEN_BOOK = $(OUTFLANK) book deepen $(NEW_BOOK)

.PHONY: book

# The first moves that people play, and their sequels; the main lines; and an engine's replies after
# every short opening. Most positions come first, since all that grows from a deep leaf is as costly.
# The last steps limit the depth, and docs/book.md says why. The times are for two processors.
book: build
	mkdir -p $(BOOK_DIR)
	$(BUILD_BOOK) --max-depth 18 --positions 3000 --moves 9 --half-loss 2
	$(BUILD_BOOK) --max-depth 18 --positions 12000 --moves 17 --half-loss 1.5
	$(BUILD_BOOK) --max-depth 18 --positions 17000 --moves 39 --half-loss 1 --remember
	$(BUILD_BOOK) --max-depth 18 --positions 19000 --half-loss 0.1
	$(BUILD_BOOK) --max-depth 18 --positions 30000 --half-loss 0.4 --full-width 5
	$(BUILD_BOOK) --max-depth 48 --positions 33350 --half-loss 0.4 --full-width 5
	$(DEEPEN_BOOK) --max-depth 48 --time 50m --half-loss 0.4 --full-width 5
	$(BUILD_BOOK) --max-depth 22 --positions 36350 --half-loss 1.5
	$(BUILD_BOOK) --max-depth 22 --positions 39350 --half-loss 0.4 --full-width 5
	$(DEEPEN_BOOK) --max-depth 22 --time 20m --half-loss 1 --full-width 5
	$(DEEPEN_BOOK) --max-depth 26 --time 90m --half-loss 1 --full-width 5
	$(OUTFLANK) book check $(NEW_BOOK)
	cp $(NEW_BOOK) data/othello.book
