// Handing shapes and items to the builder, in an order that no thread count changes.
#include "import/ifc/reader.h"

#include "import/text/limits.h"

#include <stdio.h>

typedef struct output {
    reader *reader;
    index_map shapes; // by hash, to an index in `distinct`
    ARRAY(const job_mesh *) distinct;
    ARRAY(wbr_part) parts;
    u32_array connected;
    arena texts;
    uint64_t placed_triangles;
} output;

static wbr_status add_shape(output *out, job_mesh *mesh, wbr_error *error)
{
    const reader *r = out->reader;
    uint32_t twin = map_get(&out->shapes, mesh->hash[0]);
    if (twin != WBR_NONE && out->distinct.data[twin]->hash[1] == mesh->hash[1]) {
        mesh->shape = out->distinct.data[twin]->shape;
        return WBR_OK;
    }
    TRY(wbr_map_put(r->context, &out->shapes, mesh->hash[0], (uint32_t)out->distinct.count, error));
    TRY(ARRAY_PUSH(r->context, out->distinct, mesh, error));
    return wbr_builder_add_shape(r->builder, &mesh->triangles, &mesh->shape, error);
}

static wbr_status add_stated_box(output *out, const product *p, wbr_error *error)
{
    static const uint32_t indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    const vec3 ends[] = {p->stated_box.min, p->stated_box.max};
    out->parts.count = 0;
    if (!(v3_length(ends[0]) + v3_length(ends[1]) < 1e12)) return WBR_OK;
    double corners[8][3];
    for (int i = 0; i < 8; i++)
        for (int k = 0; k < 3; k++) corners[i][k] = v3_axis(ends[i >> k & 1], k);
    wbr_triangles box = {
        .vertices = &corners[0][0], .vertex_count = 8, .indices = indices, .triangle_count = 12};
    wbr_part part = {.transform = p->placement};
    TRY(wbr_builder_add_shape(out->reader->builder, &box, &part.shape, error));
    return ARRAY_PUSH(out->reader->context, out->parts, part, error);
}

static wbr_status add_parts(output *out, const product *p, wbr_item *item, wbr_error *error)
{
    const reader *r = out->reader;
    bool unbounded = item->skipped != NULL;
    out->parts.count = 0;
    for (size_t i = 0; p->wanted && i < (p->cut ? 1 : p->body_count); i++) {
        const mesh_job *job = &r->jobs.data[p->jobs[i]];
        if (!item->skipped) item->skipped = job->skipped;
        unbounded |= job->unbounded;
        wbr_part part = {.transform = p->placement};
        if (!p->cut) part.transform = transform_compose(&p->placement, &p->body[i].transform);
        for (size_t k = 0; k < job->mesh_count; k++) {
            part.shape = job->meshes[k].shape;
            out->placed_triangles += job->meshes[k].triangles.triangle_count;
            TRY(ARRAY_PUSH(r->context, out->parts, part, error));
        }
    }
    if (out->placed_triangles > MOST_PLACED_TRIANGLES)
        return FAIL(error, WBR_ERROR_LIMIT,
                    "its instances make more triangles than the limit of %llu",
                    (unsigned long long)MOST_PLACED_TRIANGLES);
    if (unbounded) TRY(add_stated_box(out, p, error));
    item->parts = out->parts.data;
    item->part_count = out->parts.count;
    return WBR_OK;
}

// The texts that many products may share are decoded one product at a time, to keep memory small.
static wbr_status add_texts(output *out, const product *p, wbr_item *item, wbr_error *error)
{
    const step_file *file = &out->reader->file;
    const entity *none = step_nothing();
    item->id = p->id;
    item->name = p->name;
    item->long_name = p->long_name;
    wbr_arena_reset(&out->texts);
    item->type_name = wbr_step_text(file, step_at(p->type ? p->type : none, 2), &out->texts);
    item->system = wbr_step_text(file, step_at(p->system ? p->system : none, 2), &out->texts);
    item->predefined_type =
        p->predefined_type ? wbr_step_text(file, p->predefined_type, &out->texts) : "";
    return item->type_name && item->system && item->predefined_type ? WBR_OK : OUT_OF_MEMORY(error);
}

static uint32_t item_index(const reader *r, uint32_t index)
{
    return index == WBR_NONE ? WBR_NONE : r->first_item + index;
}

// Some exporters place every storey at zero, and give its height as an attribute alone.
static double elevation_of(const reader *r, const product *p)
{
    double placed = p->placement.m[2][3];
    double stated = step_as_number(step_at(p->entity, 9), 0) * r->units.length;
    const entity *axes = step_child(&r->file, step_child(&r->file, p->entity, 5), 1);
    double own = step_as_number(step_item(step_list_at(step_child(&r->file, axes, 0), 0), 2), 0);
    return own == 0 && placed == 0 && fabs(stated) < 1e9 ? stated : placed;
}

static wbr_status add_item(output *out, product *p, wbr_error *error)
{
    const reader *r = out->reader;
    wbr_item item = wbr_item_default();
    item.kind = p->role == ROLE_ROOM      ? WBR_ITEM_ROOM
                : p->role == ROLE_OPENING ? WBR_ITEM_OPENING
                : p->role == ROLE_STOREY  ? WBR_ITEM_STOREY
                                          : WBR_ITEM_SOLID;
    item.file = r->file_index;
    item.class_name = p->class_name;
    item.storey = item_index(r, p->storey);
    item.parent = item_index(r, p->parent);
    item.host = item_index(r, p->host);
    item.opening = item_index(r, p->opening);
    item.placement = p->placement;
    if (p->role == ROLE_STOREY) item.elevation = elevation_of(r, p);
    item.properties = p->properties;
    item.property_count = p->property_count;
    if (step_has(p->entity, 6) && p->role != ROLE_STOREY) item.skipped = p->skipped;
    TRY(add_texts(out, p, &item, error));
    TRY(add_parts(out, p, &item, error));
    if (p->role == ROLE_ELEMENT && p->wanted && !item.part_count && !item.skipped)
        p->omitted = OMITS_EMPTY_BODY;

    out->connected.count = 0;
    for (uint32_t i = p->connections; i != WBR_NONE; i = r->links.data[i].next)
        TRY(ARRAY_PUSH(r->context, out->connected,
                       item_index(r, product_index(r, r->links.data[i].target)), error));
    item.connected = out->connected.data;
    item.connected_count = out->connected.count;
    return wbr_builder_add_item(r->builder, &item, NULL, error);
}

static wbr_status warn_of_omissions(const reader *r, omission kind, wbr_error *error)
{
    static const char *const what[OMISSIONS] = {
        [OMITS_SECOND_BODY] = "an element's second Body",
        [OMITS_BODY_OF_PLACE] = "the Body of a building, a storey or a facility",
        [OMITS_SHAPE_WITHOUT_BODY] = "an element with only lines or the like for a shape",
        [OMITS_EMPTY_BODY] = "an element whose Body has no size, or is all cut away,"};
    size_t count = 0, first = 0;
    for (size_t i = 0; i < r->products.count; i++)
        if (r->products.data[i].omitted == kind && !count++) first = i;
    if (!count) return WBR_OK;
    char label[STEP_LABEL], text[STEP_LABEL + 160];
    snprintf(text, sizeof text, "%s blocks nothing; the file has %zu, the first in %s", what[kind],
             count, wbr_step_label(&r->file, r->products.data[first].entity, label));
    return wbr_builder_add_warning(r->builder, r->file_index, text, error);
}

static wbr_status add_all(output *out, wbr_error *error)
{
    const reader *r = out->reader;
    for (size_t i = 0; i < r->jobs.count; i++)
        for (size_t k = 0; k < r->jobs.data[i].mesh_count; k++)
            TRY(add_shape(out, &r->jobs.data[i].meshes[k], error));
    for (size_t i = 0; i < r->products.count; i++) TRY(add_item(out, &r->products.data[i], error));
    for (omission kind = OMITS_SECOND_BODY; kind < OMISSIONS; kind++)
        TRY(warn_of_omissions(r, kind, error));
    return WBR_OK;
}

wbr_status wbr_ifc_add_items(reader *r, wbr_error *error)
{
    output out = {.reader = r, .texts = {.context = r->context}};
    wbr_status status = add_all(&out, error);
    wbr_map_free(r->context, &out.shapes);
    ARRAY_FREE(r->context, out.distinct);
    ARRAY_FREE(r->context, out.parts);
    ARRAY_FREE(r->context, out.connected);
    wbr_arena_free(&out.texts);
    return status;
}
