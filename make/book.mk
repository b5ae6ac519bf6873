# The built-in opening book. Rebuild it after the evaluation changes. An interrupted build resumes,
# and other weights get a folder of their own.

BOOK_DIR ?= target/book-$(firstword $(shell cksum data/othello.weights))
# Each round adds 1,250 positions, and deepens for 25 minutes on every processor.
BOOK_ROUNDS ?= 7
NEW_BOOK = $(BOOK_DIR)/othello.book
BUILD_BOOK = $(OUTFLANK) book build $(NEW_BOOK) --depth 18 --max-depth 18 --max-loss 16
# Adds $(1) positions, and deepens for the time $(2), for the games that the flags $(3) describe.
improve_book = $(OUTFLANK) book grow $(NEW_BOOK) --max-depth 48 --max-loss 16 --positions $(1) $(3) && \
	$(OUTFLANK) book deepen $(NEW_BOOK) --max-depth 48 --time $(2) $(3)

.PHONY: book

# The first moves that people play, and their sequels; the main lines; and an engine's replies after
# every short opening. Most positions come first, since all that grows from a deep leaf is as costly.
book: build
	mkdir -p $(BOOK_DIR)
	$(BUILD_BOOK) --positions 3000 --moves 9 --half-loss 2
	$(BUILD_BOOK) --positions 12000 --moves 17 --half-loss 1.5
	$(BUILD_BOOK) --positions 17000 --moves 39 --half-loss 1 --remember
	$(BUILD_BOOK) --positions 19000 --half-loss 0.1
	$(BUILD_BOOK) --positions 30000 --half-loss 0.4 --full-width 5
	for round in $$(seq $(BOOK_ROUNDS)); do \
		test -e $(BOOK_DIR)/round-$$round || { \
			$(call improve_book,850,12m,--half-loss 0.4 --full-width 5) && \
			$(call improve_book,150,3m,--half-loss 1.5) && \
			$(call improve_book,250,10m,--half-loss 0.3) && \
			touch $(BOOK_DIR)/round-$$round; \
		} || exit; \
	done
	$(OUTFLANK) book check $(NEW_BOOK)
	cp $(NEW_BOOK) data/othello.book
