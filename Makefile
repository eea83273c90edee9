# Each target installs the tools that it lacks: see scripts/with-tools.
RUST := scripts/with-tools rust --
WEB := scripts/with-tools web --
LINT := scripts/with-tools web lint --
BROWSER := scripts/with-tools web browser --
PYTHON := scripts/with-tools python --
TRUNK := --offline --locked
QUICK := build/quick
TYPES := cargo run --quiet --locked -p mutalab-model --features typescript --example typescript
PORT ?= 8080
FUZZ_SECONDS ?= 600

.PHONY: serve quick dist cli package bench fuzz mutants types record test lint test-rust test-python test-browser test-quick test-firefox test-embeds
.NOTPARALLEL:

# This and `quick` build the site unoptimised, so that an edit shows soon.
# Trunk's reload script is inline, which the page's Content-Security-Policy forbids.
serve:
	mkdir -p $(QUICK)
	$(WEB) trunk serve $(TRUNK) --dist $(QUICK) --no-autoreload --port $(PORT)

quick:
	mkdir -p $(QUICK)
	$(WEB) trunk build $(TRUNK) --dist $(QUICK)

# docs/performance.md explains these flags, which make the download smaller.
dist: export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS := -Cllvm-args=-max-store-memcpy=1 -Cllvm-args=-disable-lsr --cfg=sha2_backend_soft="compact"
dist:
	$(WEB) trunk build web/trunk/dist.html $(TRUNK) --release

cli:
	$(RUST) cargo build --release --locked -p mutalab

package: dist cli
	$(WEB) npx tsx scripts/package.ts

bench: package
	$(RUST) cargo build --release --locked -p mutalab-engine --example assign
	$(PYTHON) python3 bench/native.py
	$(WEB) python3 bench/limits.py
	$(BROWSER) npx tsx bench/browser.ts
	$(BROWSER) npx tsx bench/search.ts

fuzz:
	$(RUST) fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# This needs cargo-mutants. For a part of the mutants: make mutants ARGS='--shard 0/8'
mutants:
	$(RUST) cargo mutants --workspace $(ARGS)

types:
	mkdir -p target
	$(RUST) $(TYPES) > target/model.ts
	mv target/model.ts npm/model.ts

# See docs/recording.md for ARGS, and for the programs that it needs.
record:
	$(PYTHON) python3 -m scripts.record $(ARGS)

test: lint test-python test-rust test-browser test-firefox

lint:
	$(LINT) cargo fmt --all --check
	$(LINT) cargo clippy --locked --workspace --all-targets -- -D warnings
	$(LINT) cargo clippy --locked -p mutalab-web --target wasm32-unknown-unknown -- -D warnings
	$(LINT) $(TYPES) | diff npm/model.ts - || { echo "npm/model.ts is stale: run make types"; exit 1; }
	$(LINT) npx biome ci --error-on-warnings
	$(LINT) npx tsc
	$(LINT) npx tsc -p web/tsconfig.workers.json
	$(LINT) npx tsc -p npm
	$(LINT) npx tsc -p scripts
	$(LINT) actionlint .github/workflows/*.yml
	sed -n '/^name: Policies/,/^```/p' docs/ci.md | sed '$$d' | $(LINT) actionlint -
	$(PYTHON) ruff format --check
	$(PYTHON) ruff check
	$(PYTHON) mypy

test-python:
	$(PYTHON) python3 -m unittest discover -s scripts/record/tests -t .

test-rust:
	$(WEB) cargo test --locked --workspace

# The package is compared with the CLI. It gets the unoptimised CLI here, which the Rust tests have built already.
test-browser: dist
	$(WEB) cargo build --locked -p mutalab
	$(WEB) npx tsx scripts/package.ts target/debug/mutalab
	$(BROWSER) npx playwright test --project=page --project=release

# Runs the page's specs on what `make quick` last built. For some of them: make test-quick SPECS='embed -g theme'
test-quick:
	MUTALAB_DIST=$(QUICK) $(BROWSER) npx playwright test --project=page $(SPECS)

# Runs the main specs in Firefox. Playwright 1.65 and later need a command that Firefox 153 lacks.
test-firefox: dist
	scripts/with-tools web firefox -- npx playwright test --project=firefox $(SPECS)

# Runs embeds in real builds of Hugo, MkDocs Material and Docusaurus, which are too large for `make test` to install.
test-embeds: quick
	MUTALAB_DIST=$(QUICK) scripts/with-tools web browser generators -- npx playwright test --project=generators $(SPECS)
