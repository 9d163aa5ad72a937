daemon_sources += \
	daemon/cli/admin.c \
	daemon/cli/command_line.c \
	daemon/cli/command_line.h \
	daemon/cli/commands.h \
	daemon/cli/config_file.c \
	daemon/cli/config_file.h \
	daemon/cli/key_commands.c \
	daemon/cli/key_commands.h \
	daemon/cli/option_table.c \
	daemon/cli/option_table.h \
	daemon/cli/serve.c
