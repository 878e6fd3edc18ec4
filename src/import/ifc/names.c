// What a product is called, and which predefined type it has.
#include "import/ifc/reader.h"

#include "import/ifc/step/chunk.h"

// Where PredefinedType stands among the attributes varies. It is the last enumerator in most
// classes, and the first in those that follow it with another.
static const step_value *telling_enumerator(const step_file *file, const entity *e, size_t first)
{
    static const char *const others[] = {
        "NOTDEFINED", "ELEMENT", "COMPLEX",      "PARTIAL", "T",       "F",
        "SITE",       "FACTORY", "LONGITUDINAL", "LATERAL", "VERTICAL"};
    for (size_t i = first; i < e->count; i++) {
        if (step_tag_of(step_at(e, i)) != STEP_WORD) continue;
        size_t length, k = 0;
        const char *word = wbr_step_word(file, step_at(e, i), &length);
        while (k < COUNT_OF(others) && !step_word_equals(word, length, others[k])) k++;
        if (k == COUNT_OF(others)) return step_at(e, i);
    }
    return NULL;
}

static const step_value *predefined_type(const step_file *file, const product *p)
{
    const entity *e = p->entity, *type = p->type ? p->type : step_nothing();
    if (!wbr_ifc_is_filling(p)) {
        const step_value *own = telling_enumerator(file, e, 7);
        return own ? own : telling_enumerator(file, type, 9);
    }
    // The other enumerators of doors and windows say how they open.
    if (e->count > 10 && !wbr_step_is(file, step_at(e, 10), "NOTDEFINED") && step_has(e, 10))
        return step_at(e, 10);
    if (type->count > 12 && !wbr_step_is(file, step_at(type, 9), "NOTDEFINED"))
        return step_at(type, 9);
    return NULL;
}

wbr_status wbr_ifc_read_names(const step_file *file, reader_worker *worker, product *p,
                              wbr_error *error)
{
    bool spatial = p->role >= ROLE_SITE && p->role <= ROLE_ROOM;
    p->id = wbr_step_text(file, step_at(p->entity, 0), &worker->results);
    p->name = wbr_step_text(file, step_at(p->entity, 2), &worker->results);
    p->long_name = spatial ? wbr_step_text(file, step_at(p->entity, 7), &worker->results) : "";
    p->predefined_type = predefined_type(file, p);
    return p->id && p->name && p->long_name ? WBR_OK : OUT_OF_MEMORY(error);
}
