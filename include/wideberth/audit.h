/// The audit of a model: what is in it, how large, and what is open or could not be read. Part of
/// libwideberth_io.
#ifndef WIDEBERTH_AUDIT_H
#define WIDEBERTH_AUDIT_H

#include <wideberth/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Immutable. The model must outlive it, and what it returns lives as long as it does.
typedef struct wbr_audit wbr_audit;

/// Of an item's own parts. May grow.
typedef struct wbr_measures {
    uint64_t triangles;
    double area;

    /// The sum over its solids, whichever way each is wound, less their cavities. NaN when a mesh
    /// is open, or only stands in for a shape that could not be read.
    double volume;
} wbr_measures;

/// The solid items of one class that have a shape. May grow.
typedef struct wbr_class_totals {
    const char *name;
    size_t items, open_items;
    uint64_t triangles;
} wbr_class_totals;

/// May grow.
typedef struct wbr_storey_totals {
    uint32_t storey; ///< Its index among the model's items.
    size_t items;    ///< Solid ones with a shape, counting the parts of its assemblies.
    size_t rooms;
} wbr_storey_totals;

/// May grow.
typedef struct wbr_model_totals {
    size_t items, open_items; ///< Solid ones with a shape; those of them that are not closed.
    size_t rooms, skipped_items;
    uint64_t triangles;        ///< Of solid items, each instance counted.
    uint64_t stored_triangles; ///< Of all shapes, each counted once.
    size_t class_count, storey_count;
} wbr_model_totals;

WBR_API wbr_status wbr_audit_create(const wbr_model *model, wbr_audit **audit, wbr_error *error);
WBR_API void wbr_audit_destroy(wbr_audit *audit);

WBR_API const wbr_model_totals *wbr_audit_totals(const wbr_audit *audit);

/// Classes come most numerous first, and storeys file by file from the lowest up.
WBR_API const wbr_measures *wbr_audit_item(const wbr_audit *audit, uint32_t item);
WBR_API const wbr_class_totals *wbr_audit_class(const wbr_audit *audit, size_t index);
WBR_API const wbr_storey_totals *wbr_audit_storey(const wbr_audit *audit, size_t index);

/// The audit as JSON. Unless `listed` is NULL it holds a value for each item of the model, and
/// "items" describes those that are true, with their properties.
WBR_API wbr_status wbr_audit_json(const wbr_audit *audit, const bool *listed, wbr_buffer *json,
                                  wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
