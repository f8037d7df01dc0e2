LINUX_SOURCES = \
	memmark/linux/identity.c \
	memmark/linux/pages.c \
	memmark/linux/profile_file.c \
	memmark/linux/readings.c \
	memmark/linux/system.c
