# Markers from Fortran and Python. Fortran links the library statically, so that a program still
# runs where memmark is not installed. The Python package holds its own copy.

lib_LIBRARIES = stage/lib/libmemmark.a
stage_lib_libmemmark_a_SOURCES = memmark/bindings/requests.c
stage_lib_libmemmark_a_CFLAGS = $(AM_CFLAGS) -fPIC

include_HEADERS = memmark/bindings/memmark.F90

python_packagedir = $(libdir)/memmark/python/memmark
python_package_DATA = memmark/bindings/memmark/__init__.py memmark/bindings/memmark/py.typed
python_package_PROGRAMS = stage/lib/memmark/python/memmark/libmemmark.so
stage_lib_memmark_python_memmark_libmemmark_so_SOURCES = memmark/bindings/requests.c
stage_lib_memmark_python_memmark_libmemmark_so_CFLAGS = $(AM_CFLAGS) -fPIC
stage_lib_memmark_python_memmark_libmemmark_so_LDFLAGS = -shared

noinst_DATA += stage/include/memmark.F90 \
	stage/lib/memmark/python/memmark/__init__.py \
	stage/lib/memmark/python/memmark/py.typed

stage_copy = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(INSTALL_DATA) $< $@

stage/include/memmark.F90: memmark/bindings/memmark.F90
	$(stage_copy)

stage/lib/memmark/python/memmark/%: memmark/bindings/memmark/%
	$(stage_copy)
