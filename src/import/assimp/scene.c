#include "import/assimp/scene.h"

#include <xxhash.h>

// A float this large is only good to a millimetre.
static const double COARSE_FLOAT = 16384;

typedef struct pending_node {
    const struct aiNode *node;
    uint32_t parent;
    wbr_transform place;
} pending_node;

typedef struct walk {
    mesh_file *file;
    const struct aiScene *scene;
    ARRAY(pending_node) stack;
    index_map shapes; // from the hash of a node's list of meshes
    double farthest;  // in metres
} walk;

static wbr_status add_mesh(mesh_file *file, const struct aiMesh *mesh, wbr_error *error)
{
    uint32_t first = (uint32_t)file->vertices.count;
    TRY(wbr_mesh_file_expect(file, mesh->mNumVertices / 3, error));
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumVertices; i++) {
        vec3 point = {mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z};
        if (!v3_is_finite(point))
            return FAIL(error, WBR_ERROR_FORMAT, "vertex %u is not finite", i);
        TRY(ARRAY_PUSH(file->context, file->vertices, point, error));
    }
    for (unsigned i = 0; mesh->mFaces && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3) continue;
        file->face.count = 0;
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= file->vertices.count - first)
                return FAIL(error, WBR_ERROR_FORMAT, "face %u names a vertex that is not there", i);
            TRY(ARRAY_PUSH(file->context, file->face, first + face->mIndices[corner], error));
        }
        TRY(wbr_mesh_file_add_face(file, file->vertices.data, &file->indices, error));
    }
    return WBR_OK;
}

// Assimp splits a solid into a mesh for each material. They become one shape again.
static wbr_status find_shape(walk *walk, const struct aiNode *node, uint32_t *shape,
                             wbr_error *error)
{
    uint64_t key = XXH3_64bits(node->mMeshes, node->mNumMeshes * sizeof *node->mMeshes);
    *shape = map_get(&walk->shapes, key);
    if (*shape != WBR_NONE) return WBR_OK;
    walk->file->vertices.count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= walk->scene->mNumMeshes)
            return FAIL(error, WBR_ERROR_FORMAT, "it names a mesh that is not there");
        TRY(add_mesh(walk->file, walk->scene->mMeshes[node->mMeshes[i]], error));
    }
    if (walk->file->indices.count == 0) return WBR_OK;
    TRY(wbr_mesh_file_add_shape(walk->file, shape, error));
    return wbr_map_put(walk->file->context, &walk->shapes, key, *shape, error);
}

static void note_distance(walk *walk, const struct aiNode *node, const wbr_transform *place)
{
    const struct aiMesh *mesh = walk->scene->mMeshes[node->mMeshes[0]];
    if (!mesh->mVertices || mesh->mNumVertices == 0) return;
    vec3 point = {mesh->mVertices->x, mesh->mVertices->y, mesh->mVertices->z};
    double unit = walk->file->unitless ? walk->file->unit : 1;
    walk->farthest = max2(walk->farthest, unit * v3_length(transform_point(place, point)));
}

// The shapes of a unitless file are scaled and turned already, so their places must follow suit.
static wbr_transform place_of_shape(const mesh_file *file, wbr_transform place)
{
    if (!file->unitless) return place;
    wbr_transform upright = wbr_upright(file->source->options.up, file->unit);
    wbr_transform back = transform_inverse(&upright);
    place = transform_compose(&place, &back);
    return transform_compose(&upright, &place);
}

// Assimp makes a node of each pivot and offset of an FBX node, and a root where a file has none.
static bool is_invented(const struct aiNode *node)
{
    return strstr(node->mName.data, "$AssimpFbx$") || node->mName.data[0] == '<' ||
           (!node->mParent && strcmp(node->mName.data, "RootNode") == 0);
}

static wbr_status visit(walk *walk, pending_node at, wbr_error *error)
{
    const struct aiNode *node = at.node;
    wbr_part part = {WBR_NONE, place_of_shape(walk->file, at.place)};
    if (node->mNumMeshes > 0) TRY(find_shape(walk, node, &part.shape, error));
    wbr_item item = wbr_item_default();
    item.parent = at.parent;
    item.parts = &part;
    item.part_count = part.shape != WBR_NONE;
    if (item.part_count) note_distance(walk, node, &at.place);
    if (item.part_count || (node->mNumChildren > 0 && !is_invented(node))) {
        text_span name = {node->mName.data, is_invented(node) ? 0 : strlen(node->mName.data)};
        TRY(wbr_mesh_file_add_item(walk->file, name, item, &at.parent, error));
    }
    for (unsigned i = node->mNumChildren; i-- > 0;) {
        wbr_transform local = transform_of_node(node->mChildren[i]);
        pending_node child = {node->mChildren[i], at.parent, transform_compose(&at.place, &local)};
        TRY(ARRAY_PUSH(walk->file->context, walk->stack, child, error));
    }
    return WBR_OK;
}

static wbr_status visit_all(walk *walk, wbr_transform top, wbr_error *error)
{
    pending_node root = {walk->scene->mRootNode, WBR_NONE, top};
    TRY(ARRAY_PUSH(walk->file->context, walk->stack, root, error));
    while (walk->stack.count > 0) {
        pending_node at = walk->stack.data[--walk->stack.count];
        wbr_status status = visit(walk, at, error);
        if (status != WBR_OK) wbr_error_prefix(error, "node \"%.200s\"", at.node->mName.data);
        TRY(status);
    }
    if (walk->farthest < COARSE_FLOAT || sizeof(ai_real) > sizeof(float)) return WBR_OK;
    return wbr_mesh_file_warn(walk->file, error,
                              "it lies %.0f m from the origin, where Assimp's single precision may "
                              "move points by %.0f mm; export it near the origin, or as IFC or OBJ",
                              walk->farthest, ceil(1000 * walk->farthest * 0x1p-24));
}

wbr_status wbr_assimp_add_scene(mesh_file *file, const struct aiScene *scene, wbr_transform top,
                                wbr_error *error)
{
    walk walk = {.file = file, .scene = scene};
    wbr_status status = visit_all(&walk, top, error);
    ARRAY_FREE(file->context, walk.stack);
    wbr_map_free(file->context, &walk.shapes);
    return status;
}
