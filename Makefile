PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

LEVELS := $(sort $(basename $(notdir $(wildcard levels/*.toml))))
EPISODES ?= 30

.PHONY: play compile test playtest benchmark wins

play: $(VENV)/.game
	$(BIN)/python play.py

# It asks the engine itself, since dates do not tell whether a build fits the source.
compile: $(VENV)/.game
	@$(BIN)/python rogue_env/engine.py || { \
		echo "Compiling the engine, which takes a few minutes"; \
		$(BIN)/python -m pip install --no-deps -e .; }

test: $(VENV)/.dev compile
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto
	ROGUE_COMPILE=0 $(BIN)/pytest -n auto tests/release --ignore tests/release/test_commands.py

playtest: compile
	$(BIN)/python -m train playtest $(LEVELS) --episodes $(EPISODES) \
		--players novice,regular,expert,spender,ppo,ppo-general \
		--html reports/campaign.html --json reports/campaign.json

# After a change to a rule or a level.
wins: compile
	for level in $(LEVELS); do \
		$(BIN)/python -m train solve $$level --replay tests/wins/$$level.replay || exit; \
	done

benchmark: $(VENV)/.dev compile
	$(BIN)/python -m tools.benchmark $(SECTIONS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Each stamp is written once its install has succeeded, so a broken-off one is tried again.
# These installs do not compile, so that `make play` never waits for that.
$(VENV)/.game: pyproject.toml | $(BIN)/pip
	ROGUE_COMPILE=0 $(BIN)/python -m pip install -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	ROGUE_COMPILE=0 $(BIN)/python -m pip install -c constraints.txt -e ".[dev]"
	touch $(VENV)/.game $@
