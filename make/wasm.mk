# The npm package and the static site. They need Node 20.16 or later, and `rustup target add wasm32-unknown-unknown`.
# WASM_RUST may name the `bin` folder of another toolchain that has the target. WASM_PROFILE=dev builds sooner.

WASM_PROFILE ?= wasm
WASM_FILES := target/wasm
WASM_CARGO := $(if $(WASM_RUST),PATH="$(abspath $(WASM_RUST)):$$PATH") CARGO_TARGET_DIR=$(WASM_FILES) cargo
WASM_TARGET := --target wasm32-unknown-unknown --locked
WASM_TSC := $(WASM_FILES)/node_modules/.bin/tsc
WASM_TYPES := $(WASM_TSC) --allowJs --checkJs --strict --skipLibCheck --target es2023 --module nodenext
WASM_TEST := NODE_PATH="$(CURDIR)/target/board/node_modules" node --test --test-concurrency=1 --test-reporter=spec
# Those of chromium, firefox and vite in which `make test-npm` tries the package, beside Node.
NPM_TOURS ?= chromium firefox vite

.PHONY: wasm-module npm web test-npm test-web test-simd128 lint-wasm bench-wasm

wasm-module:
	$(WASM_CARGO) build --package outflank-wasm --profile $(WASM_PROFILE) $(WASM_TARGET)
	$(WASM_CARGO) run --package outflank-bindgen --locked --config profile.dev.opt-level=0 -- \
		$(WASM_FILES)/wasm32-unknown-unknown/$(WASM_PROFILE:dev=debug)/outflank_wasm.wasm $(WASM_FILES)/native

# The package's types are made from the comments of its source, which also checks them.
npm: wasm-module $(WASM_TSC)
	node wasm/build.mjs package $(WASM_FILES)/native $(WASM_FILES)/package
	$(WASM_TYPES) --declaration --emitDeclarationOnly $(WASM_FILES)/package/index.js $(WASM_FILES)/package/worker.js
	mkdir -p target/dist
	npm pack --silent --pack-destination target/dist ./$(WASM_FILES)/package

web: wasm-module
	node wasm/build.mjs site $(WASM_FILES)/native target/dist/web

test-npm: npm $(filter chromium firefox,$(NPM_TOURS))
	cargo build --locked
	NPM_TOURS="$(NPM_TOURS)" TSC="$(CURDIR)/$(WASM_TSC)" $(WASM_TEST) tests/javascript/package.test.mjs

test-web: web target/board/node_modules/puppeteer-core chromium
	$(WASM_TEST) tests/javascript/site.test.mjs

# The kernels against their portable twins.
test-simd128:
	$(WASM_CARGO) test --lib --no-default-features --features data $(WASM_TARGET) \
		--config 'target.wasm32-unknown-unknown.runner = "node tests/javascript/kernels.mjs"'

# The site's own scripts are checked where the build puts them, among the files that they import.
lint-wasm: npm
	$(WASM_CARGO) clippy --package outflank-wasm $(WASM_TARGET) -- -D warnings
	$(WASM_TYPES) --noEmit --lib es2023,webworker wasm/site/service-worker.js
	rm -rf $(WASM_FILES)/lint && mkdir -p $(WASM_FILES)/lint/web
	cp -R $(WASM_FILES)/package $(WASM_FILES)/lint/engine
	cp -R src/tools/web/page $(WASM_FILES)/lint/web && cp -R src/tools/output $(WASM_FILES)/lint
	cp wasm/site/transport.js $(WASM_FILES)/lint/web/page
	$(WASM_TYPES) --noEmit --module es2022 --moduleResolution bundler $(WASM_FILES)/lint/web/page/transport.js

# Set EGAROUCID to the command of Egaroucid for Web for its row. This needs Linux and Chromium.
bench-wasm: npm build target/board/node_modules/puppeteer-core
	OUTFLANK=$(OUTFLANK) NODE_PATH="$(CURDIR)/target/board/node_modules" node bench/wasm.mjs $(POSITIONS)/hard-20.obf $(COUNT)

$(WASM_TSC):
	npm install --silent --no-audit --no-fund --prefix $(WASM_FILES) typescript@5.9
