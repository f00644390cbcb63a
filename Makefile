# docs/development.md describes these commands.

.PHONY: test stage

test: stage
	@scripts/test

stage:
	@scripts/stage debug
