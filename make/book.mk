# The built-in opening book. Rebuild it after the evaluation changes; an interrupted build resumes.

BUILD_BOOK := $(OUTFLANK) book build target/othello.book --max-loss 16

.PHONY: book

# The common lines with a deep search, the rare ones with a quick one, then the best ones far on.
book: build
	$(BUILD_BOOK) --positions 10000 --depth 16 --move-cost 0.5
	$(BUILD_BOOK) --positions 27000 --depth 12 --move-cost 0.5
	$(BUILD_BOOK) --positions 28000 --depth 16 --move-cost 0.05
	mv target/othello.book data/othello.book
