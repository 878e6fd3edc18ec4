// What holds for a whole file: its schema, its maker and its units.
#include "import/ifc/reader.h"

#include "import/ifc/step/chunk.h"

#include <stdio.h>

enum { UNIT_NESTING_LIMIT = 16 };

static const entity *first_of_kind(const step_file *file, ifc_kind kind)
{
    for (size_t i = 0; i < file->listed.count; i++)
        if (file->listed.data[i]->kind == kind) return file->listed.data[i];
    return step_nothing();
}

static double prefix_factor(const step_file *file, const step_value *prefix)
{
    static const struct {
        const char *name;
        double factor;
    } prefixes[] = {{"EXA", 1e18},  {"PETA", 1e15},  {"TERA", 1e12},   {"GIGA", 1e9},
                    {"MEGA", 1e6},  {"KILO", 1e3},   {"HECTO", 1e2},   {"DECA", 1e1},
                    {"DECI", 1e-1}, {"CENTI", 1e-2}, {"MILLI", 1e-3},  {"MICRO", 1e-6},
                    {"NANO", 1e-9}, {"PICO", 1e-12}, {"FEMTO", 1e-15}, {"ATTO", 1e-18}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (wbr_step_is(file, prefix, prefixes[i].name)) return prefixes[i].factor;
    return step_tag_of(prefix) == STEP_UNSET ? 1 : NAN;
}

// In metres or radians; NaN if that cannot be told.
static double unit_size(const step_file *file, const entity *unit)
{
    double size = 1;
    for (int depth = 0; depth < UNIT_NESTING_LIMIT; depth++) {
        if (unit->kind == IFC_SIUNIT) return size * prefix_factor(file, step_at(unit, 2));
        // Exporters round a degree, and a turn of 360 of theirs would not close.
        if (wbr_step_is(file, step_at(unit, 2), "DEGREE")) return size * PI / 180;
        const entity *measure = step_child(file, unit, 3);
        size *= step_as_number(step_at(measure, 0), NAN);
        unit = step_child(file, measure, 1);
    }
    return NAN;
}

// Leaves `size` as it is when the file states none.
static wbr_status find_unit(const step_file *file, const entity *project, const char *type,
                            double *size, wbr_error *error)
{
    const entity *assignment = step_child(file, project, 8);
    if (assignment->kind != IFC_UNITASSIGNMENT)
        assignment = first_of_kind(file, IFC_UNITASSIGNMENT);
    step_list units = step_list_at(assignment, 0);
    for (size_t i = 0; i < units.count; i++) {
        const entity *unit = step_follow(file, &units.values[i]);
        if (!wbr_step_is(file, step_at(unit, 1), type)) continue;
        *size = unit_size(file, unit);
        if (*size >= 1e-18 && *size <= 1e18) break;
        char label[STEP_LABEL];
        return FAIL(error, WBR_ERROR_FORMAT, "the unit %s has no usable size",
                    wbr_step_label(file, unit, label));
    }
    return WBR_OK;
}

// Files that were pasted together can have several projects, and one unit would misread some.
static wbr_status check_other_projects(const step_file *file, double length, wbr_error *error)
{
    for (size_t i = 0; i < file->listed.count; i++) {
        const entity *project = file->listed.data[i];
        if (project->kind != IFC_PROJECT ||
            step_child(file, project, 8)->kind != IFC_UNITASSIGNMENT)
            continue;
        double own = length;
        TRY(find_unit(file, project, "LENGTHUNIT", &own, error));
        char label[STEP_LABEL];
        if (fabs(own - length) > 1e-9 * length)
            return FAIL(error, WBR_ERROR_UNSUPPORTED,
                        "the project %s has another length unit than the first; give each project "
                        "a file of its own",
                        wbr_step_label(file, project, label));
    }
    return WBR_OK;
}

static bool differs(const entity *triple, vec3 usual)
{
    step_list list = step_list_at(triple, 0);
    for (int k = 0; k < 3 && list.count; k++)
        if (fabs(step_as_number(step_item(list, (size_t)k), 0) - v3_axis(usual, k)) > 1e-6)
            return true;
    return false;
}

// Some programs move the model by its context's axes, and others take them as a note.
static bool has_moved_axes(const step_file *file, const entity *project)
{
    step_list contexts = step_list_at(project, 7);
    for (size_t i = 0; i < contexts.count; i++) {
        const entity *axes = step_child(file, step_follow(file, &contexts.values[i]), 4);
        if (axes->kind == IFC_AXIS2PLACEMENT3D &&
            (differs(step_child(file, axes, 0), (vec3){0, 0, 0}) ||
             differs(step_child(file, axes, 1), (vec3){0, 0, 1}) ||
             differs(step_child(file, axes, 2), (vec3){1, 0, 0})))
            return true;
    }
    return false;
}

wbr_status wbr_ifc_add_file(reader *r, const wbr_file *given, wbr_error *error)
{
    const step_file *file = &r->file;
    const step_value *maker = step_at(first_of_kind(file, IFC_APPLICATION), 2);
    if (step_tag_of(maker) != STEP_STRING) maker = step_at(file->name, 5);
    wbr_file added = *given;
    added.application = wbr_step_text(file, maker, &r->storage);
    added.format = wbr_step_text(file, step_item(step_list_at(file->schema, 0), 0), &r->storage);
    if (!added.application || !added.format) return OUT_OF_MEMORY(error);
    if (!*added.format) added.format = "IFC";
    if (!step_word_equals(added.format, 3, "IFC"))
        return FAIL(error, WBR_ERROR_UNSUPPORTED, "a STEP file whose schema is %s, and not IFC",
                    added.format);

    r->units = (ifc_units){0, 1};
    const entity *project = first_of_kind(file, IFC_PROJECT);
    TRY(find_unit(file, project, "LENGTHUNIT", &r->units.length, error));
    TRY(check_other_projects(file, r->units.length, error));
    TRY(find_unit(file, project, "PLANEANGLEUNIT", &r->units.angle, error));
    bool stated = r->units.length > 0;
    added.unit = r->units.length = stated ? r->units.length : 1;
    TRY(wbr_builder_add_file(r->builder, &added, &r->file_index, error));
    if (!stated)
        TRY(wbr_builder_add_warning(r->builder, r->file_index,
                                    "it states no length unit, and is taken as metres", error));
    if (has_moved_axes(file, project))
        TRY(wbr_builder_add_warning(
            r->builder, r->file_index,
            "its WorldCoordinateSystem is moved or turned, which is not applied", error));
    if (!file->repeated_ids) return WBR_OK;
    char text[128];
    snprintf(text, sizeof text,
             "%zu entity ids are used again; references lead to the last of each",
             file->repeated_ids);
    return wbr_builder_add_warning(r->builder, r->file_index, text, error);
}
