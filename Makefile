VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
PROGRAMS := Scripts
else
PYTHON ?= python3
PROGRAMS := bin
endif
BIN := $(VENV)/$(PROGRAMS)
LOWEST := build/lowest

LEVELS := $(sort $(basename $(notdir $(wildcard levels/*.toml))))
EPISODES ?= 30

# The tests start hundreds of processes. Each module is compiled once, when it is first imported.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play compile lint test test-slow playtest benchmark wins editors lowest

play: $(VENV)/.game
	$(BIN)/python play.py

# It asks the engine itself, since dates do not tell whether a build fits the source.
compile: $(VENV)/.game
	@$(BIN)/python rogue_env/engine.py || { \
		echo "Compiling the engine, which takes a few minutes"; \
		$(BIN)/python -m pip install --no-deps -e .; }

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: $(VENV)/.dev
	@$(MAKE) --no-print-directory -j2 compile lint
	@$(BIN)/python tests/report/chromium.py
	$(BIN)/pytest -n auto --dist worksteal
	ROGUE_COMPILE=0 $(BIN)/pytest -n auto tests/release --ignore tests/release/test_commands.py

test-slow: $(VENV)/.dev compile
	$(BIN)/pytest -n auto -m slow

playtest: compile
	$(BIN)/python -m train playtest $(LEVELS) --episodes $(EPISODES) \
		--players novice,regular,expert,spender,ppo \
		--html reports/campaign.html --json reports/campaign.json

# After a change to a rule or a level.
wins: compile
	for level in $(LEVELS); do \
		$(BIN)/python -m train solve $$level --replay tests/wins/$$level.replay || exit; \
		$(BIN)/python -m train solve $$level --collect \
			--replay tests/wins/fragments/$$level.replay || exit; \
	done
	cp $(LEVELS:%=tests/wins/%.replay) rogue_env/app/wins

# After a change to the level format or to the art.
editors: $(VENV)/.game
	rm -f editors/starter.*
	$(BIN)/python -m train kit editors

benchmark: $(VENV)/.dev compile
	$(BIN)/python -m tools.benchmark $(SECTIONS)

# The tests again, installed at the lowest versions that pyproject.toml allows.
lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tools/lowest_versions.py > $(LOWEST)/constraints.txt
	ROGUE_COMPILE=0 $(LOWEST)/$(PROGRAMS)/python -m pip install -c $(LOWEST)/constraints.txt ".[dev]"
	$(LOWEST)/$(PROGRAMS)/pytest -n auto

$(VENV)/.made:
	$(PYTHON) -m venv $(VENV)
	touch $@

# Each stamp is written once its install has succeeded, so a broken-off one is tried again.
# These installs do not compile, so that `make play` never waits for that.
$(VENV)/.game: pyproject.toml | $(VENV)/.made
	ROGUE_COMPILE=0 $(BIN)/python -m pip install -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/.made
	ROGUE_COMPILE=0 $(BIN)/python -m pip install --no-compile -c constraints.txt -e ".[dev]"
	touch $(VENV)/.game $@
