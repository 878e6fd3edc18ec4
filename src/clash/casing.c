#include "clash/casing.h"

#include "model/model.h"

static span shadow_of(wbr_bounds box, const wbr_transform *transform, vec3 axis)
{
    vec3 half = v3_scale(bounds_size(box), 0.5);
    double middle = v3_dot(axis, transform_point(transform, bounds_centre(box))), reach = 0;
    for (int k = 0; k < 3; k++)
        reach += fabs(v3_dot(axis, transform_column(transform, k))) * v3_axis(half, k);
    return (span){middle - reach, middle + reach};
}

turned_box wbr_casing_of(const wbr_model *model, uint32_t item)
{
    const wbr_item *owner = &model->items.data[item];
    const wbr_transform *lead = &owner->parts[0].transform;
    vec3 first = v3_unit(transform_column(lead, 0));
    vec3 third = v3_cross(first, v3_unit(transform_column(lead, 1)));
    turned_box box = {.axis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (v3_length(third) > 0.5) // or else it is squashed or sheared
        box = (turned_box){.axis = {first, v3_cross(v3_unit(third), first), v3_unit(third)}};

    for (int k = 0; k < 3; k++) {
        span all = {INFINITY, -INFINITY};
        for (size_t i = 0; i < owner->part_count; i++) {
            wbr_bounds bounds = model->shapes.data[owner->parts[i].shape].bounds;
            if (bounds_is_empty(bounds)) continue;
            span own = shadow_of(bounds, &owner->parts[i].transform, box.axis[k]);
            all = (span){min2(all.low, own.low), max2(all.high, own.high)};
        }
        box.along[k] = all;
    }
    return box;
}

static double gap_along_axes(const turned_box *own, const turned_box *other)
{
    double widest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        span shadow = {0, 0};
        for (int k = 0; k < 3; k++) {
            double cosine = v3_dot(own->axis[i], other->axis[k]);
            double low = cosine * other->along[k].low, high = cosine * other->along[k].high;
            shadow = (span){shadow.low + min2(low, high), shadow.high + max2(low, high)};
        }
        widest =
            max2(widest, max2(shadow.low - own->along[i].high, own->along[i].low - shadow.high));
    }
    return widest;
}

double wbr_gap_between(const turned_box *a, const turned_box *b)
{
    return max2(gap_along_axes(a, b), gap_along_axes(b, a));
}
