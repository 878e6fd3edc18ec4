// What the public queries share: checks on arguments, and answering an array of them on threads.
#ifndef WBR_MESH_BATCH_H
#define WBR_MESH_BATCH_H

#include "base/error.h"

#include <wideberth/mesh.h>

// The arguments of any batch call. Each uses those that it needs.
typedef struct mesh_batch mesh_batch;
struct mesh_batch {
    wbr_status (*answer)(const mesh_batch *batch, size_t index, wbr_error *error);
    size_t count;
    size_t grain; // queries in a task: enough to outweigh handing it out
    const wbr_mesh *a, *b;
    const void *inputs, *inputs_b;
    void *outputs;
    double length; // the limit or the tolerance
    wbr_inside_rule rule;
};

// Checks that the meshes and arrays are there; a batch on two meshes may lack its inputs. An error
// names the first query that failed.
wbr_status wbr_mesh_batch_run(mesh_batch *batch, bool two_meshes, wbr_error *error);

static inline wbr_status require_arguments(bool present, wbr_error *error)
{
    if (present) return WBR_OK;
    return FAIL(error, WBR_ERROR_ARGUMENT, "a mesh, a query or the place for a result is NULL");
}

static inline wbr_status check_limit(double limit, wbr_error *error)
{
    if (limit >= 0) return WBR_OK;
    return FAIL(error, WBR_ERROR_ARGUMENT, "the limit is negative or not a number");
}

#endif
