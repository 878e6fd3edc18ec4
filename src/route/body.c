#include "route/body.h"

#define LEAST_SIZE 0.001
#define GREATEST_SIZE 200.0

static wbr_status check_size(const char *name, double size, wbr_error *error)
{
    if (size >= LEAST_SIZE && size <= GREATEST_SIZE) return WBR_OK;
    if (size > GREATEST_SIZE)
        return FAIL(error, WBR_ERROR_ARGUMENT, "the load's %s is over 200 m; is it in millimetres?",
                    name);
    return FAIL(error, WBR_ERROR_ARGUMENT, "the load's %s must be at least 1 mm", name);
}

static wbr_status make_one_prism(work *work, arena *arena, const wbr_load *load, body *body)
{
    bool round = load->shape == WBR_LOAD_CYLINDER;
    double length = load->length, width = round ? length : load->width;
    TRY(check_size(round ? "diameter" : "length", length, work->error));
    TRY(check_size("width", width, work->error));
    TRY(check_size("height", load->height, work->error));

    prism *whole = TAKE(work, arena, prism, 1);
    if (!whole) return work->status;
    double a = length / 2, b = width / 2;
    if (round)
        wbr_outline_of_disc(&whole->outline, a);
    else
        wbr_outline_of_polygon(&whole->outline, (vec2[]){{a, b}, {-a, b}, {-a, -b}, {a, -b}}, 4);
    whole->top = load->height + load->skates;
    whole->roles = PRISM_OUTER | PRISM_INNER;

    *body = (struct body){.prisms = whole,
                          .prism_count = 1,
                          .footprint = whole->outline,
                          .plan = whole->outline,
                          .length = length,
                          .width = width,
                          .height = whole->top,
                          .base_height = whole->top,
                          .core_radius = whole->outline.inner,
                          .inside = {0, 0, whole->top / 2},
                          .symmetric = true};
    return WBR_OK;
}

wbr_status wbr_body_make(work *work, arena *arena, const wbr_load *load, body *body)
{
    if (!(load->skates >= 0 && load->skates <= GREATEST_SIZE))
        return FAIL(work->error, WBR_ERROR_ARGUMENT, "the skates' height must be from 0 to 200 m");
    if (load->shape == WBR_LOAD_BOX || load->shape == WBR_LOAD_CYLINDER)
        return make_one_prism(work, arena, load, body);
    return FAIL(work->error, WBR_ERROR_ARGUMENT, "%d is no shape of load", (int)load->shape);
}
