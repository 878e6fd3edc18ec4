#include "report/drawn.h"

#include "report/placed.h"

static look look_of(const wbr_model *model, uint32_t index)
{
    static const struct {
        const char *class_name;
        look look;
    } CLASSES[] = {{"IfcDoor", LOOK_DOOR},
                   {"IfcWindow", LOOK_GLASS},
                   {"IfcPlate", LOOK_GLASS},
                   {"IfcSlab", LOOK_FLOOR},
                   {"IfcSite", LOOK_FLOOR},
                   {"IfcFurnishingElement", LOOK_FURNITURE},
                   {"IfcBuildingElementProxy", LOOK_FURNITURE},
                   {"IfcDistributionElement", LOOK_SERVICES}};
    const wbr_item *item = wbr_model_item(model, index);
    if (*item->skipped) return LOOK_UNREAD;
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
        if (wbr_item_is_a(item, CLASSES[i].class_name)) return CLASSES[i].look;
    return LOOK_STRUCTURE;
}

static look look_on_site(const wbr_site_part *part, look by_class)
{
    if (part->flags & WBR_PART_FORBIDDEN) return LOOK_FORBIDDEN;
    return part->flags & WBR_PART_CHANNEL && by_class != LOOK_UNREAD ? LOOK_FLOOR : by_class;
}

wbr_status wbr_drawn_from_site(const wbr_site *site, drawn *drawn, wbr_error *error)
{
    const wbr_model *model = wbr_site_model(site);
    *drawn = (struct drawn){.model = model};
    wbr_site_part part = {.size = sizeof part};
    for (size_t i = 0; wbr_site_get_part(site, i, &part); i++) {
        drawn_part made = {part.shape,
                           part.transform,
                           part.bounds,
                           part.item,
                           look_on_site(&part, look_of(model, part.item)),
                           part.flags & WBR_PART_LEAF};
        TRY(ARRAY_PUSH(wbr_model_context(model), drawn->parts, made, error));
    }
    return WBR_OK;
}

wbr_status wbr_drawn_from_model(const wbr_model *model, drawn *drawn, wbr_error *error)
{
    *drawn = (struct drawn){.model = model};
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++) {
        const wbr_item *item = wbr_model_item(model, i);
        if (item->kind != WBR_ITEM_SOLID) continue;
        drawn_part made = {.item = i, .look = look_of(model, i)};
        for (size_t j = 0; j < item->part_count; j++) {
            made.shape = wbr_model_shape(model, item->parts[j].shape);
            made.transform = item->parts[j].transform;
            made.bounds = bounds_empty();
            for (size_t k = 0; k < made.shape->vertex_count; k++)
                made.bounds =
                    bounds_with(made.bounds, mapped_vertex(made.shape, &made.transform, k));
            if (!bounds_is_empty(made.bounds))
                TRY(ARRAY_PUSH(wbr_model_context(model), drawn->parts, made, error));
        }
    }
    return WBR_OK;
}

void wbr_drawn_free(drawn *drawn)
{
    if (drawn->model) ARRAY_FREE(wbr_model_context(drawn->model), drawn->parts);
}

bool wbr_belongs_to(const wbr_model *model, uint32_t item, uint32_t whole)
{
    for (; item != WBR_NONE; item = wbr_model_item(model, item)->parent)
        if (item == whole) return true;
    return false;
}

uint32_t wbr_storey_at(const wbr_model *model, double z)
{
    const double sunk = 0.6; // how far a floor may lie under its storey's elevation
    uint32_t best = WBR_NONE;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++) {
        const wbr_item *item = wbr_model_item(model, i);
        if (item->kind != WBR_ITEM_STOREY || item->elevation > z + sunk) continue;
        if (fabs(item->elevation - z) < fabs(highest - z)) best = i, highest = item->elevation;
    }
    return best;
}
