// route-office: from an IFC file to a verdict with its blockers, beside the time that IfcOpenShell
// takes just to load that file.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX names it
#define _POSIX_C_SOURCE 200809L

#include "workloads.h"

#include <wideberth/read.h>
#include <wideberth/route.h>

#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 3, PATH_SIZE = 4096 };

static void decide(void *data)
{
    const char *path = data;
    wbr_model *model;
    BENCH_OK(wbr_model_read(NULL, &path, 1, NULL, &model, &error));
    wbr_site_options options = wbr_site_options_default();
    options.doors = WBR_DOOR_REMOVED;
    wbr_site *site;
    BENCH_OK(wbr_site_create(model, &options, &site, &error));
    wbr_load load = wbr_load_default();
    load.length = 2.8;
    load.width = 0.7;
    load.height = 1.9;
    wbr_place places[] = {{.kind = WBR_PLACE_ROOM, .name = "117"},
                          {.kind = WBR_PLACE_ROOM, .name = "108"}};
    wbr_route *route;
    BENCH_OK(wbr_route_find(site, &load, places, 2, NULL, &route, &error));
    if (route->verdict != WBR_BLOCKED || route->blocker_count == 0)
        bench_fail("the load cannot turn into room 108, but was not blocked");
    wbr_route_destroy(route);
    wbr_site_destroy(site);
    wbr_model_destroy(model);
}

// The script of ifc-load prints its best time, and then boxes that are not needed here.
static double time_peer(const char *path)
{
    setenv("IFC_FILE", path, 1);
    char line[512];
    snprintf(line, sizeof line,
             IFCOPENSHELL " \"$BENCH_DIR/ifc/ifcopenshell_peer.py\" %d \"$IFC_FILE\"", REPEATS);
    FILE *output = popen(line, "r"); // NOLINT(cert-env33-c): the command is this file's own
    double seconds = 0;
    while (output && fgets(line, sizeof line, output))
        if (seconds == 0) seconds = strtod(line, NULL);
    if (!output || pclose(output) != 0 || !(seconds > 0)) bench_fail("IfcOpenShell failed");
    return seconds;
}

void route_office(const bench_job *job)
{
    if (!*job->models) bench_fail("route-office needs public models: give MODELS=dir");
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/institute.ifc", job->models);
    double ours = bench_best(REPEATS, decide, path);
    bench_row(job->workload, "IfcOpenShell, loading alone", ours, time_peer(path));
}
