# The board in a browser. These need Node 20 or later, Chromium and Firefox, which are installed on Debian if they are missing.

BOARD_MODULES := target/board/node_modules
BOARD_NODE := NODE_PATH="$(CURDIR)/$(BOARD_MODULES)" node
BROWSERS ?= chromium firefox
# A pattern for the names of the tests to run.
BOARD_TESTS ?= .

.PHONY: test-board bench-board chromium firefox

test-board: $(BOARD_MODULES)/puppeteer-core $(BROWSERS)
	cargo build --locked
	for browser in $(BROWSERS); do BROWSER=$$browser $(BOARD_NODE) --test --test-reporter=spec \
		--test-name-pattern='$(BOARD_TESTS)' tests/board/all.mjs || exit; done

bench-board: build $(BOARD_MODULES)/puppeteer-core chromium
	BROWSER=chromium OUTFLANK=$(OUTFLANK) $(BOARD_NODE) bench/board.mjs

$(BOARD_MODULES)/puppeteer-core:
	npm install --silent --no-audit --no-fund --prefix target/board puppeteer-core@24.43

chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { $(CLIENT_SUDO) apt-get update && \
		$(CLIENT_SUDO) apt-get install -y --no-install-recommends chromium; }

firefox:
	@command -v "$${FIREFOX:-firefox-esr}" >/dev/null || command -v firefox >/dev/null || { $(CLIENT_SUDO) apt-get update && \
		$(CLIENT_SUDO) apt-get install -y --no-install-recommends firefox-esr; }
