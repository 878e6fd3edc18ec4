// Builds a room with a doorway from boxes, and asks whether two crates get through it.
#include <wideberth/route.h>

#include <stdio.h>

// Every item is this unit cube, stretched and placed.
static const double CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0,
                                 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
static const uint32_t FACES[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

static const struct {
    const char *name, *class_name;
    wbr_vec3 corner, size;
} BOXES[] = {{"Floor", "IfcSlab", {-5, -3, -0.2}, {10, 6, 0.2}},
             {"South wall", "IfcWall", {0, -3, 0}, {0.2, 3.5, 3}},
             {"North wall", "IfcWall", {0, 1.4, 0}, {0.2, 1.6, 3}}};

static wbr_status build_model(wbr_model **model, wbr_error *error)
{
    wbr_builder *builder;
    wbr_status status = wbr_builder_create(NULL, &builder, error);
    if (status != WBR_OK) return status;
    uint32_t cube;
    status =
        wbr_builder_add_shape(builder, &(wbr_triangles){CORNERS, 8, 0, FACES, 12, 0}, &cube, error);
    for (size_t i = 0; i < sizeof BOXES / sizeof *BOXES && status == WBR_OK; i++) {
        wbr_vec3 at = BOXES[i].corner, size = BOXES[i].size;
        wbr_part part = {cube,
                         {{{size.x, 0, 0, at.x}, {0, size.y, 0, at.y}, {0, 0, size.z, at.z}}}};
        wbr_item item = wbr_item_default();
        item.id = item.name = BOXES[i].name;
        item.class_name = BOXES[i].class_name;
        item.parts = &part;
        item.part_count = 1;
        status = wbr_builder_add_item(builder, &item, NULL, error);
    }
    if (status == WBR_OK) status = wbr_builder_finish(builder, model, error);
    wbr_builder_destroy(builder);
    return status;
}

static wbr_status try_crate(const wbr_site *site, double width, wbr_error *error)
{
    wbr_load load = wbr_load_default();
    load.length = 2;
    load.width = width;
    load.height = 1.9;
    const wbr_place places[] = {{.point = {-3, -1.5, 0}}, {.point = {3, -1.5, 0}}};
    wbr_route *route;
    wbr_status status = wbr_route_find(site, &load, places, 2, NULL, &route, error);
    if (status != WBR_OK) return status;

    if (route->verdict == WBR_FITS)
        printf("%.2f m wide: fits, in %.2f m, clear by %.0f mm\n", width, route->length,
               1000 * route->clearance);
    for (size_t i = 0; i < route->blocker_count; i++)
        printf("%.2f m wide: stopped by %s, where there is %.2f m\n", width,
               wbr_model_item(route->model, route->blockers[i]->item)->name,
               route->blockers[i]->available);
    wbr_route_destroy(route);
    return WBR_OK;
}

int main(void)
{
    wbr_error error;
    wbr_model *model = NULL;
    wbr_site *site = NULL;
    bool done = build_model(&model, &error) == WBR_OK &&
                wbr_site_create(model, NULL, &site, &error) == WBR_OK &&
                try_crate(site, 0.8, &error) == WBR_OK && try_crate(site, 1, &error) == WBR_OK;
    if (!done) fprintf(stderr, "%s\n", error.message);
    wbr_site_destroy(site);
    wbr_model_destroy(model);
    return done ? 0 : 1;
}
