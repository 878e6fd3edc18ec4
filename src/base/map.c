#include "base/map.h"

#include "base/error.h"
#include "base/memory.h"

static wbr_status grow(const wbr_context *context, index_map *map, wbr_error *error)
{
    index_map grown = {.capacity = map->capacity ? map->capacity * 2 : 16};
    grown.slots = NEW(context, map_slot, grown.capacity);
    if (!grown.slots) return OUT_OF_MEMORY(error);
    wbr_map_clear(&grown);
    for (size_t i = 0; i < map->capacity; i++) {
        map_slot slot = map->slots[i];
        if (slot.value != WBR_NONE) grown.slots[map_find_slot(&grown, slot.key)] = slot;
    }
    grown.count = map->count;
    wbr_free(context, map->slots);
    *map = grown;
    return WBR_OK;
}

wbr_status wbr_map_put(const wbr_context *context, index_map *map, uint64_t key, uint32_t value,
                       wbr_error *error)
{
    if (2 * (map->count + 1) > map->capacity) TRY(grow(context, map, error));
    map_slot *slot = &map->slots[map_find_slot(map, key)];
    map->count += slot->value == WBR_NONE;
    *slot = (map_slot){key, value};
    return WBR_OK;
}

void wbr_map_clear(index_map *map)
{
    if (map->slots) memset(map->slots, 0xFF, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void wbr_map_free(const wbr_context *context, index_map *map)
{
    wbr_free(context, map->slots);
    *map = (index_map){0};
}
