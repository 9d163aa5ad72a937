# Tests of the OpenAPI description, the playground, the examples and the manual.
docs_tests = tests/docs/guides.sh tests/docs/languages.sh tests/docs/links.sh tests/docs/manual.sh \
	tests/docs/openapi.sh tests/docs/playground.sh
TESTS += $(docs_tests)
EXTRA_DIST += $(docs_tests) tests/docs/node.sh tests/docs/openapi.cjs tests/docs/package.json \
	tests/docs/package-lock.json tests/docs/playground.cjs \
	tests/docs/links.py tests/docs/transcripts.py

EXTRA_DIST += examples
