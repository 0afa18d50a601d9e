PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# Each stands for an install: what the bot needs, then the demo, then the tools.
BOT := $(VENV)/.bot
DEMO := $(VENV)/.demo
DEV := $(VENV)/.dev

# Some systems set this. Each process that the tests start would then compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test lint messages proof wheel-check platforms clean

run: $(BOT)
	@if $(BIN)/python -m bot.cli.has_token; then exec $(BIN)/qubic-bot run; else exec $(MAKE) --no-print-directory demo; fi

demo: $(DEMO)
	@$(BIN)/qubic-bot demo

test: $(DEV)
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: $(DEV)
	$(BIN)/python -m bot.ui.messages $(NEW)

proof: $(DEV)
	$(BIN)/python -m bot.engine.proof.verify

wheel-check: $(DEV)
	$(BIN)/python .ci/check_wheel.py

platforms: $(DEV)
	$(BIN)/python .ci/check_platforms.py

$(BOT): pyproject.toml constraints.txt
	@$(PYTHON) deploy/check_python.py
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) '.[metrics]'
	@echo "Compiling the computer player. This is done once."
	$(BIN)/python -m bot.engine.precompile
	touch $@

$(DEMO): $(BOT)
	$(INSTALL) '.[demo]'
	touch $@

$(DEV): $(DEMO)
	$(INSTALL) '.[dev]'
	touch $@

clean:
	rm -rf $(VENV) build dist
