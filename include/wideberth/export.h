/// Writing a model out as a mesh file. Part of libwideberth_io.
///
/// `chosen` holds a value for each item of the model, or is NULL for all solid items. Each chosen
/// item that has a shape becomes one object, with its name.
#ifndef WIDEBERTH_EXPORT_H
#define WIDEBERTH_EXPORT_H

#include <wideberth/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Binary glTF 2.0, in metres and Y up. Vertices are floats about their mesh's centre, and places
/// are doubles, so map coordinates keep their precision. Each node's "extras" hold its id and
/// class.
WBR_API wbr_status wbr_export_glb(const wbr_model *model, const bool *chosen, wbr_buffer *glb,
                                  wbr_error *error);

/// Wavefront OBJ, in metres and Z up. It has no instances, so each is written out.
WBR_API wbr_status wbr_export_obj(const wbr_model *model, const bool *chosen, wbr_buffer *obj,
                                  wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
