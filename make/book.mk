# The built-in opening book. Rebuild it after the evaluation changes; an interrupted build resumes.

BOOK_FLAGS := --depth 12 --positions 28000 --move-cost 0.5 --max-loss 16

.PHONY: book

book:
	cargo run --release -- book build target/othello.book $(BOOK_FLAGS)
	mv target/othello.book data/othello.book
