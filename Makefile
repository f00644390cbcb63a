# docs/development.md describes these commands. PG=17 or PG_CONFIG=/path picks the PostgreSQL.

.PHONY: demo psql test stage lint bench figures install uninstall

demo:
	@scripts/setup
	@scripts/with-server --release scripts/demo

psql:
	@scripts/setup
	@scripts/with-server --release scripts/demo --prompt

test: stage
	@scripts/test

stage:
	@scripts/setup test
	@scripts/stage debug

lint:
	@scripts/setup lint
	@scripts/lint

bench:
	@scripts/setup bench
	@scripts/bench $(if $(ONLY),--only '$(ONLY)')

figures:
	@scripts/setup bench
	@scripts/bench --figures

install:
	@scripts/setup
	@scripts/stage release
	@scripts/install release

uninstall:
	@scripts/install --remove
