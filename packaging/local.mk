dist_man_MANS = packaging/rngd-client.1 packaging/rngd-server.8

completionsdir = $(datadir)/bash-completion/completions
dist_completions_DATA = packaging/completions/rngd-client packaging/completions/rngd-server

# The config file goes in as an example, so that installing again never overwrites the real one.
dist_doc_DATA = NOTICE packaging/rngd-server.conf \
	docs/algorithms.md docs/c-api.md docs/engines.md docs/gpu.md docs/http-api.md docs/like.md \
	docs/operations.md docs/performance.md docs/playground.png docs/python.md docs/scaling.md \
	docs/sealed.md docs/special-functions.md docs/tables.md

EXTRA_DIST += debian packaging/build-debs
