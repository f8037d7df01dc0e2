# Everything is built into stage/, which is laid out as an install prefix and runs where it is.

WARNING_CFLAGS = -Wall -Wextra -Wshadow -Wmissing-prototypes -Wstrict-prototypes \
	-Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
	-Werror=int-conversion
AM_CPPFLAGS = -include config.h -I$(srcdir) -I$(srcdir)/memmark -Istage/include
# Valgrind 3.19 gives up on clang's DWARF 5, and reads that of the tool and of what it preloads.
AM_CFLAGS = -std=gnu11 -gdwarf-4 $(WARNING_CFLAGS)

bin_PROGRAMS =
pkglibexec_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
noinst_LIBRARIES =
noinst_DATA =
BUILT_SOURCES =
CLEANFILES =
TESTS =
EXTRA_DIST = .ci .clang-format .clang-tidy .gitignore .mypy.ini .pytest.ini .ruff.toml \
	CHANGELOG.md LICENSE LICENSE.MIT README.md docs include memmark scripts tests

include memmark/core/Makefile.inc
include memmark/unwind/Makefile.inc
include memmark/linux/Makefile.inc
include memmark/valgrind/Makefile.inc
include memmark/native/Makefile.inc
include memmark/cuda/Makefile.inc
include memmark/bindings/Makefile.inc
include scripts/build/layout.am

# Automake puts the user's flags last, but these must win over them.
valgrind_tool = stage/libexec/memmark/memmark-$(VALGRIND_PLATFORM)
$(valgrind_tool): override CFLAGS += $(VALGRIND_TOOL_CFLAGS)

# scripts/test.sh lists the packages that the tests need.
check-local:
	cd $(srcdir) && MEMMARK_PREFIX="$(abs_builddir)/stage" MEMMARK_VALGRIND="$(VALGRIND)" \
		$(PYTHON) -B -m pytest -c .pytest.ini -p no:cacheprovider -n 2

# Whole folders are distributed, and a build in the source tree leaves its products in them.
dist-hook:
	chmod -R u+w "$(distdir)"
	find "$(distdir)" \( -name __pycache__ -o -name .deps -o -name .dirstamp -o -name '*.[oa]' \
		-o -name '*.log' -o -name '*.trs' -o -name '.*_cache' \) -prune -exec rm -rf {} +
	cd "$(distdir)" && rm -f $(noinst_PROGRAMS) $(check_PROGRAMS)
