# The built-in opening book. Rebuild it after the evaluation changes. An interrupted build resumes,
# and other weights get a folder of their own.

BOOK_DIR ?= target/book-$(firstword $(shell cksum data/othello.weights))
# The time for deepening, on every processor, after the growth. It is counted in whole hours.
BOOK_HOURS ?= 4
NEW_BOOK = $(BOOK_DIR)/othello.book
BUILD_BOOK = $(OUTFLANK) book build $(NEW_BOOK) --depth 18 --max-depth 18 --max-loss 16

.PHONY: book

# The first moves that people play, and their sequels; the main lines; and an engine's replies after
# every short opening. Deepening comes last, since all that grows from a deep leaf is as costly.
book: build
	mkdir -p $(BOOK_DIR)
	$(BUILD_BOOK) --positions 3000 --moves 9 --half-loss 2
	$(BUILD_BOOK) --positions 12000 --moves 17 --half-loss 1.5
	$(BUILD_BOOK) --positions 17000 --moves 39 --half-loss 1 --remember
	$(BUILD_BOOK) --positions 19000 --half-loss 0.1
	$(BUILD_BOOK) --positions 30000 --half-loss 0.4 --full-width 5
	for hour in $$(seq $(BOOK_HOURS)); do \
		test -e $(BOOK_DIR)/hour-$$hour || \
		{ $(OUTFLANK) book deepen $(NEW_BOOK) --time 1h && touch $(BOOK_DIR)/hour-$$hour; } || exit; \
	done
	$(OUTFLANK) book check $(NEW_BOOK)
	cp $(NEW_BOOK) data/othello.book
