/// Plans and reports for people. Part of libwideberth_io.
///
/// A report is one HTML file that needs no network and no other file. The same inputs give the same
/// bytes. Text from models and options stays text in it, whatever it holds.
#ifndef WIDEBERTH_REPORT_H
#define WIDEBERTH_REPORT_H

#include <wideberth/clash.h>
#include <wideberth/route.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A plan of each storey that the route is on, one under the other. `site` is the one that the
/// route was found on.
WBR_API wbr_status wbr_route_svg(const wbr_site *site, const wbr_route *route, wbr_buffer *svg,
                                 wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
