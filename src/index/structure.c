#include "index/structure.h"

// Keeps a small index from being built again at every few edits.
enum { SPARE_EDITS = 32 };

static wbr_status cover_handles(structure *structure, wbr_error *error)
{
    u32_array *slots = &structure->slots;
    TRY(ARRAY_RESERVE(structure->context, *slots, structure->boxes->count, error));
    while (slots->count < structure->boxes->count) slots->data[slots->count++] = WBR_NONE;
    return WBR_OK;
}

static wbr_status place(structure *structure, uint32_t handle, wbr_error *error)
{
    const structure_kind *kind = structure->kind;
    bool held = structure->slots.data[handle] != WBR_NONE;
    bool wanted = !box_is_empty(&structure->boxes->data[handle]);
    if (held && wanted && kind->stay(structure, handle)) return WBR_OK;
    if (held) TRY(kind->drop(structure, handle, error));
    if (wanted) TRY(kind->add(structure, handle, error));
    structure->wear += held || wanted;
    if ((double)structure->wear > kind->endurance * (double)(structure->built + SPARE_EDITS))
        structure->sound = false;
    return WBR_OK;
}

static wbr_status follow(structure *structure, const change_log *changes, wbr_error *error)
{
    TRY(cover_handles(structure, error));
    size_t count = changes->all ? structure->boxes->count : changes->handles.count;
    for (size_t i = 0; i < count && structure->sound; i++)
        TRY(place(structure, changes->all ? (uint32_t)i : changes->handles.data[i], error));
    structure->moves += count;
    if (structure->sound && structure->kind->tighten &&
        structure->moves >= structure->boxes->count) {
        structure->kind->tighten(structure);
        structure->moves = 0;
    }
    return WBR_OK;
}

static wbr_status build(structure *structure, size_t count, wbr_error *error)
{
    structure->slots.count = 0;
    TRY(cover_handles(structure, error));
    blocks_clear(&structure->blocks);
    TRY(structure->kind->build(structure, error));
    structure->built = count;
    structure->wear = structure->moves = 0;
    return WBR_OK;
}

wbr_status wbr_structure_catch_up(structure *structure, const change_log *changes, size_t count,
                                  wbr_error *error)
{
    if (count > 2 * structure->built + SPARE_EDITS) structure->sound = false;
    wbr_status status = structure->sound ? follow(structure, changes, error) : WBR_OK;
    if (status == WBR_OK && !structure->sound) status = build(structure, count, error);
    structure->sound = status == WBR_OK;
    return status;
}

void wbr_structure_destroy(structure *structure)
{
    if (!structure) return;
    if (structure->kind->release) structure->kind->release(structure);
    wbr_blocks_free(structure->context, &structure->blocks);
    ARRAY_FREE(structure->context, structure->slots);
    ARRAY_FREE(structure->context, structure->refs);
    wbr_free(structure->context, structure);
}
