EXTRA_DIST += systemd/rngd-server.service.in

if UNITS
dist_systemdsystemunit_DATA = systemd/rngd-server.socket
nodist_systemdsystemunit_DATA = systemd/rngd-server.service
endif
CLEANFILES += systemd/rngd-server.service

systemd/rngd-server.service: systemd/rngd-server.service.in Makefile
	$(AM_V_GEN)$(MKDIR_P) systemd && \
	$(SED) 's|@bindir[@]|$(bindir)|' $(srcdir)/systemd/rngd-server.service.in >$@
