// Files that should overlap and do not were exported with different origins or units. Nothing then
// clashes with anything, which must not pass unremarked.
#include "model/model.h"

#include "geom/vec.h"

// Closer than this, two files may well be neighbouring parts of one site.
static const double NEAR = 30;

typedef struct file_extent {
    wbr_bounds bounds;
    bool joined;
} file_extent;

static double gap_between(wbr_bounds a, wbr_bounds b)
{
    vec3 apart = v3_max(v3_sub(a.min, b.max), v3_sub(b.min, a.max));
    return v3_length(v3_max(apart, (vec3){0, 0, 0}));
}

static bool are_near(wbr_bounds a, wbr_bounds b)
{
    double size = max2(v3_length(bounds_size(a)), v3_length(bounds_size(b)));
    return gap_between(a, b) <= max2(NEAR, size);
}

// Gives the box round the first file and all that can be reached from it by short steps.
static wbr_bounds join_neighbours(file_extent *files, size_t count)
{
    wbr_bounds site = bounds_empty();
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < count; i++) {
            if (files[i].joined || !(bounds_is_empty(site) || are_near(site, files[i].bounds)))
                continue;
            site = bounds_union(site, files[i].bounds);
            files[i].joined = grew = true;
        }
    }
    return site;
}

wbr_status wbr_model_find_gaps(const wbr_model *model, double *gaps, wbr_error *error)
{
    size_t count = model->files.count;
    file_extent *files = NEW(model->context, file_extent, count);
    if (!files) return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++) files[i] = (file_extent){bounds_empty(), true};
    for (size_t i = 0; i < model->items.count; i++) {
        uint32_t file = model->items.data[i].file;
        if (file == WBR_NONE || bounds_is_empty(model->item_bounds[i])) continue;
        files[file] = (file_extent){bounds_union(files[file].bounds, model->item_bounds[i]), false};
    }
    wbr_bounds site = join_neighbours(files, count);
    for (size_t i = 0; i < count; i++)
        gaps[i] = files[i].joined ? 0 : gap_between(site, files[i].bounds);
    wbr_free(model->context, files);
    return WBR_OK;
}
