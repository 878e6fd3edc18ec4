// One file on its way into a builder, and the readers of each format. Their messages leave the path
// to the caller.
#ifndef WBR_IMPORT_SOURCE_H
#define WBR_IMPORT_SOURCE_H

#include <wideberth/read.h>

typedef struct source {
    wbr_context *context;
    wbr_builder *builder;
    wbr_reader_options options;
    wbr_file file;    // with its path and hash
    const char *text; // FILE_PADDING zero bytes follow it
    size_t length;
} source;

bool wbr_looks_like_obj(const source *source);
wbr_status wbr_obj_read(const source *source, wbr_error *error);

// Takes the one IFC file out of a zip archive. FILE_PADDING zero bytes follow it.
wbr_status wbr_unzip_ifc(const source *source, wbr_buffer *contents, wbr_error *error);

#endif
