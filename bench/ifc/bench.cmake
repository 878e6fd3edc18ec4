add_bench(ifc wideberth_io_static)
