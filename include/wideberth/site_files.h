/// The schedule of a site's doors and lifts. Part of libwideberth_io.
#ifndef WIDEBERTH_SITE_FILES_H
#define WIDEBERTH_SITE_FILES_H

#include <wideberth/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Every door with its clear size in each state, and every lift, as JSON.
WBR_API wbr_status wbr_site_doors_json(const wbr_site *site, wbr_buffer *json, wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
