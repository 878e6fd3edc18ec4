// glTF 2.0, as .gltf and .glb: what the reader's files share.
#ifndef WBR_IMPORT_GLTF_GLTF_H
#define WBR_IMPORT_GLTF_GLTF_H

#include "import/mesh/mesh_file.h"

#include <jansson.h>

// In place of an index or a size that the document does not give.
#define ABSENT SIZE_MAX

typedef struct gltf_buffer {
    text_span bytes; // NULL until it is needed
    wbr_buffer owned;
} gltf_buffer;

typedef struct gltf {
    mesh_file file;
    json_t *root;
    text_span binary_chunk; // of a .glb file
    gltf_buffer *buffers;
    size_t buffer_count;
    index_map neighbours; // the hashes of the files that buffers were read from
    uint64_t allowance;   // bytes that may yet be made out of the file's own
} gltf;

// Typed values in a buffer, of which some may be replaced by others.
typedef struct gltf_accessor {
    const char *data; // NULL when they are all 0
    size_t count, stride, component_type;
    bool normalized;
    size_t sparse_count, sparse_index_type;
    const char *sparse_indices, *sparse_values;
    size_t width; // components in one element
} gltf_accessor;

// A whole number that is not negative. Leaves `*number` alone when the member is missing.
wbr_status wbr_gltf_whole(const json_t *object, const char *key, size_t *number, wbr_error *error);

// The element of one of the document's lists that `reference` names.
wbr_status wbr_gltf_follow(const gltf *gltf, const char *list, const json_t *reference,
                           json_t **element, size_t *index, wbr_error *error);

// Takes from the allowance, so that a small file cannot ask for endless memory.
wbr_status wbr_gltf_spend(gltf *gltf, uint64_t count, uint64_t size, wbr_error *error);

// The bytes of the buffer that `reference` names, loaded on first use.
wbr_status wbr_gltf_buffer(gltf *gltf, const json_t *reference, text_span *bytes, wbr_error *error);

// Checks that all of it lies within its buffer, and that its elements have `width` components.
wbr_status wbr_gltf_accessor(gltf *gltf, const json_t *reference, size_t width,
                             gltf_accessor *accessor, wbr_error *error);

// Fills `width` values. `index` must be below the accessor's count.
void wbr_gltf_element(const gltf_accessor *accessor, size_t index, double *values);

// Makes one shape of all the mesh's triangles. WBR_NONE when it has only points and lines.
wbr_status wbr_gltf_mesh(gltf *gltf, const json_t *mesh, uint32_t *shape, wbr_error *error);

// Adds an item for each node of the scene.
wbr_status wbr_gltf_scene(gltf *gltf, wbr_error *error);

// Puts "LIST[INDEX]" before the message of a failed status, and passes the status on.
wbr_status wbr_gltf_blame(wbr_status status, const char *list, size_t index, wbr_error *error);

#endif
