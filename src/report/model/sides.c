#include "report/model/sides.h"

#include "base/memory.h"

// The cosine between two normals that look opposite ways. Faces that are not flat need the slack.
static const double BACK_TO_BACK = -0.95;

// One for each triangle. The first triangle of a sheet speaks for it.
typedef struct sheet {
    uint32_t parent;
    uint32_t behind; // a triangle that this one lies against, or WBR_NONE
    uint32_t triangle_count;
    bool open, dropped;
    wbr_bounds bounds;
} sheet;

static uint32_t sheet_of(sheet *sheets, uint32_t at)
{
    while (sheets[at].parent != at) at = sheets[at].parent = sheets[sheets[at].parent].parent;
    return at;
}

static void join(sheet *sheets, uint32_t a, uint32_t b)
{
    a = sheet_of(sheets, a);
    b = sheet_of(sheets, b);
    sheets[a > b ? a : b].parent = a > b ? b : a;
}

static double cosine_between(const surface *surface, uint32_t a, uint32_t b)
{
    return v3_dot(v3_unit(surface_normal(surface, a)), v3_unit(surface_normal(surface, b)));
}

// False unless just two triangles meet here, or two sides go on together.
static bool follow_edge(const surface *surface, sheet *sheets, const edge_use *uses, size_t count)
{
    if (count == 2) join(sheets, uses[0].triangle, uses[1].triangle);
    if (count != 4) return count == 2;
    uint32_t runs[2][4], counts[2] = {0, 0};
    for (size_t i = 0; i < count; i++)
        runs[uses[i].rising][counts[uses[i].rising]++] = uses[i].triangle;
    if (counts[0] != counts[1]) return false;

    const uint32_t *falling = runs[0], *rising = runs[1];
    double sums[2];
    for (int k = 0; k < 2; k++)
        sums[k] = cosine_between(surface, rising[0], falling[k]) +
                  cosine_between(surface, rising[1], falling[!k]);
    int back = sums[1] < sums[0];
    if (!(sums[back] < 2 * BACK_TO_BACK)) return false;
    for (int k = 0; k < 2; k++) {
        sheets[rising[k]].behind = falling[back != k];
        sheets[falling[back != k]].behind = rising[k];
        join(sheets, rising[k], falling[back == k]);
    }
    return true;
}

static void mark_back_sides(const surface *surface, sheet *sheets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        sheet *own = &sheets[sheet_of(sheets, i)];
        own->triangle_count++;
        own->open |= sheets[i].open;
        for (size_t corner = 0; corner < 3; corner++)
            own->bounds = bounds_with(own->bounds, surface_corner(surface, i, corner));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sheets[i].behind == WBR_NONE) continue;
        sheet *own = &sheets[sheet_of(sheets, i)];
        const sheet *other = &sheets[sheet_of(sheets, sheets[i].behind)];
        own->dropped |= other < own && !own->open && own->triangle_count == other->triangle_count &&
                        v3_equal(own->bounds.min, other->bounds.min) &&
                        v3_equal(own->bounds.max, other->bounds.max);
    }
}

wbr_status wbr_surface_keep_one_side(surface *surface, bool *dropped, wbr_error *error)
{
    uint32_t count = (uint32_t)(surface->corners.count / 3), *corners = surface->corners.data;
    sheet *sheets = NEW(surface->context, sheet, count);
    if (!sheets) return OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        sheets[i] = (sheet){.parent = i, .behind = WBR_NONE, .bounds = bounds_empty()};
    for (size_t first = 0, end; first < surface->edges.count; first = end) {
        end = edge_run_end(surface, first);
        if (follow_edge(surface, sheets, surface->edges.data + first, end - first)) continue;
        for (size_t i = first; i < end; i++) sheets[surface->edges.data[i].triangle].open = true;
    }
    mark_back_sides(surface, sheets, count);

    size_t kept = 0;
    for (size_t i = 0; i < surface->corners.count; i++)
        if (!sheets[sheet_of(sheets, (uint32_t)(i / 3))].dropped) corners[kept++] = corners[i];
    wbr_free(surface->context, sheets);
    *dropped = kept < surface->corners.count;
    surface->corners.count = kept;
    return WBR_OK;
}
