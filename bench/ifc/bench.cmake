add_bench(ifc wideberth_io_static)
target_compile_definitions(bench-ifc PRIVATE _POSIX_C_SOURCE=200809L)
