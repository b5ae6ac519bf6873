# Weights from nothing but self-play; docs/evaluation.md explains the steps. Run it again to go on
# after a kill. For another game: make train RULES=6x6 KILOBYTES=262 GAMES=100000

RULES ?= othello
KILOBYTES ?= 5100
GAMES ?= 1000000
TRAIN_DIR ?= target/train/$(RULES)
TRAIN := $(OUTFLANK) train

.PHONY: train
.SECONDARY:

train: $(TRAIN_DIR)/round-4.weights

# $(call round,NUMBER,WEIGHTS TO PLAY WITH,PERCENT OF GAMES,DEPTH,SOLVE FROM,ROUNDS TO FIT,EPOCHS)
define round
$(TRAIN_DIR)/round-$1.fitted: $(filter-out general,$2) | build
	mkdir -p $(TRAIN_DIR)
	$(TRAIN) selfplay --rules $(RULES) --eval-file $2 --seed $1 --games $$$$(($(GAMES) * $3 / 100)) \
		--depth $4 --solve-from $5 --out $(TRAIN_DIR)/round-$1.data
	$(TRAIN) fit $(patsubst %,$(TRAIN_DIR)/round-%.data,$6) --eval-file $2 --epochs $7 \
		--kilobytes $(KILOBYTES) --out $$@
endef

$(eval $(call round,1,general,3,2,12,1,3))
$(eval $(call round,2,$(TRAIN_DIR)/round-1.weights,8,4,14,1 2,3))
$(eval $(call round,3,$(TRAIN_DIR)/round-2.weights,72,3,12,2 3,3))
$(eval $(call round,4,$(TRAIN_DIR)/round-3.weights,17,5,13,2 3 4,10))

$(TRAIN_DIR)/%.weights: $(TRAIN_DIR)/%.fitted
	$(TRAIN) calibrate $(@:.weights=.data) --eval-file $< --out $@ $(CALIBRATE_FLAGS)
	$(TRAIN) report $(@:.weights=.data) --eval-file $@
