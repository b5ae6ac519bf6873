# Weights from nothing but self-play; docs/training.md explains the steps. Run it again to go on
# after a kill. For another game: make train RULES=6x6 KILOBYTES=400 GAMES=200000

RULES ?= othello
KILOBYTES ?= 8500
GAMES ?= 1000000
# Other starts of the same game. A network that has never met them misjudges them badly.
STARTS ?= $(if $(filter othello,$(RULES)),handicap=1 handicap=2 handicap=3 handicap=4 parallel)
TRAIN_DIR ?= target/train/$(RULES)
TRAIN := $(OUTFLANK) train
ROUND := $(TRAIN_DIR)/round

.PHONY: train
.SECONDARY:

train: $(ROUND)-18.weights

# $(call round,NUMBER,WEIGHTS TO PLAY WITH,PERCENT OF GAMES,DEPTH,SOLVE FROM,ROUNDS TO FIT,FIT FLAGS)
define round
$(ROUND)-$1.fitted: $(filter-out general,$2) | build
	mkdir -p $(TRAIN_DIR)
	for rules in $(RULES) $(STARTS); do \
		games=$$$$(($(GAMES) * $3 / 100)); test $$$$rules = $(RULES) || games=$$$$((games / 100 + 1)); \
		$(TRAIN) selfplay --rules $$$$rules --eval-file $2 --seed $1 --games $$$$games \
			--depth $4 --solve-from $5 --out $(ROUND)-$1.data || exit; \
	done
	$(TRAIN) fit $(patsubst %,$(ROUND)-%.data,$6) --eval-file $2 $7 --out $$@
endef

NEW := --kilobytes $(KILOBYTES) --epochs
$(eval $(call round,1,general,3,2,12,1,$(NEW) 3))
$(eval $(call round,2,$(ROUND)-1.weights,8,4,14,1 2,$(NEW) 3))
$(eval $(call round,3,$(ROUND)-2.weights,30,3,12,2 3,$(NEW) 2))

# The number of the round before round $1.
before = $(word $1,0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
refine = $(eval $(call round,$1,$(ROUND)-$(call before,$1).fitted,15,3,12,$1,--refine --rate 40 --epochs 1))
$(foreach number,4 5 6 7 8 9 10 11 12 13 14 15,$(call refine,$(number)))

# Many games teach the rare rows, and a few deep ones the opening.
$(eval $(call round,16,$(ROUND)-15.weights,150,4,13,16,$(NEW) 4))
$(eval $(call round,17,$(ROUND)-16.weights,5,8,18,16 17,--refine --rate 15 --epochs 1))
$(eval $(call round,18,$(ROUND)-17.weights,300,4,13,16 17 18,--refine --rate 60 --epochs 3))

$(TRAIN_DIR)/%.weights: $(TRAIN_DIR)/%.fitted
	$(TRAIN) calibrate $(@:.weights=.data) --eval-file $< --out $@ $(CALIBRATE_FLAGS)
	$(TRAIN) report $(@:.weights=.data) --eval-file $@
