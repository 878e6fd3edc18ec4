// Doors as they are modelled: each stands whole unless it is removed.
#include "floor/door.h"

wbr_status wbr_survey_doors(site_survey *survey, wbr_error *error)
{
    survey->doors = NEW_ZEROED(survey->context, door_survey, survey->door_count);
    if (!survey->doors) return OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < survey->item_count; i++) {
        if (survey->items[i].door == WBR_NONE) continue;
        door_survey *door = &survey->doors[survey->items[i].door];
        const wbr_item *item = survey_item(survey, i);
        if (item->parent == WBR_NONE || survey->items[item->parent].door == WBR_NONE)
            door->facts = (wbr_door){.item = i, .state = survey->items[i].door_state, .note = ""};
        door_part *parts =
            ARENA_NEW(survey->storage, door_part, door->part_count + item->part_count);
        if (!parts) return OUT_OF_MEMORY(error);
        for (size_t p = 0; p < door->part_count; p++) parts[p] = door->parts[p];
        for (size_t p = 0; p < item->part_count; p++) {
            site_part part = wbr_model_site_part(survey->model, i, p);
            part.flags = PART_BLOCKS | PART_LEAF;
            parts[door->part_count++] = (door_part){part, i, WHEN_FITTED};
        }
        door->parts = parts;
    }
    for (size_t i = 0; i < survey->door_count; i++)
        for (size_t p = 0; p < survey->doors[i].part_count; p++)
            survey->doors[i].parts[p].part.item = survey->doors[i].facts.item;
    return WBR_OK;
}
