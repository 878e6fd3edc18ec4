// FBX, COLLADA and the other formats that Assimp reads for us, with their units and up axes.
#include "base/platform.h"
#include "import/assimp/scene.h"
#include "import/assimp/survey.h"
#include "import/text/platform.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <limits.h>

typedef struct assimp {
    const struct aiScene *(*import)(const char *bytes, unsigned length, unsigned flags,
                                    const char *hint, const struct aiPropertyStore *properties);
    void (*release)(const struct aiScene *scene);
    const char *(*last_error)(void);
    struct aiPropertyStore *(*create_properties)(void);
    void (*release_properties)(struct aiPropertyStore *properties);
    void (*set_integer)(struct aiPropertyStore *properties, const char *name, int value);
} assimp;

static wbr_status open_assimp(assimp *api, const char *format, wbr_error *error)
{
    void *library = wbr_library_open(WBR_ASSIMP_FILE);
    if (library &&
        wbr_library_find(library, "aiImportFileFromMemoryWithProperties", &api->import) &&
        wbr_library_find(library, "aiReleaseImport", &api->release) &&
        wbr_library_find(library, "aiGetErrorString", &api->last_error) &&
        wbr_library_find(library, "aiCreatePropertyStore", &api->create_properties) &&
        wbr_library_find(library, "aiReleasePropertyStore", &api->release_properties) &&
        wbr_library_find(library, "aiSetImportPropertyInteger", &api->set_integer))
        return WBR_OK;
    return FAIL(error, WBR_ERROR_UNSUPPORTED, "reading %s needs Assimp, but %s cannot be opened",
                format, WBR_ASSIMP_FILE);
}

static const struct aiMetadataEntry *find_entry(const struct aiScene *scene, const char *key)
{
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (strcmp(data->mKeys[i].data, key) == 0) return &data->mValues[i];
    return NULL;
}

static double number_in(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadataEntry *entry = find_entry(scene, key);
    if (entry && entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
    if (entry && entry->mType == AI_FLOAT) return *(const float *)entry->mData;
    return entry && entry->mType == AI_DOUBLE ? *(const double *)entry->mData : otherwise;
}

// A unit that came through a float, such as 0.0254, gets its seven digits back exactly.
static double tidy_unit(double unit)
{
    double scale = 1;
    for (int i = 0; i < 20 && unit * scale < 1e5; i++) scale *= 10;
    return round(unit * scale) / scale;
}

// FBX states its unit in centimetres, and which axis is up.
static wbr_transform fbx_top(const struct aiScene *scene, double *unit)
{
    *unit = tidy_unit(number_in(scene, "UnitScaleFactor", 1) / 100);
    double axis = number_in(scene, "UpAxis", 1);
    wbr_transform top = wbr_upright(axis == 0 ? WBR_UP_X : axis == 2 ? WBR_UP_Z : WBR_UP_Y, *unit);
    if (number_in(scene, "UpAxisSign", 1) >= 0) return top;
    wbr_transform over = {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}}};
    return transform_compose(&over, &top);
}

static wbr_transform scaled(wbr_transform transform, double factor)
{
    wbr_transform scale = wbr_upright(WBR_UP_Z, factor);
    return transform_compose(&scale, &transform);
}

// The root's transform holds the unit and a turn to Y up, where Assimp knows of them. `unit` comes
// in as the survey found it.
static wbr_transform top_of(const struct aiScene *scene, const other_format *format, double *unit)
{
    if (format->axes == AXES_FBX) return fbx_top(scene, unit);
    wbr_transform root = transform_of_node(scene->mRootNode);
    wbr_transform upright = wbr_upright(format->axes == AXES_AS_WRITTEN ? WBR_UP_Z : WBR_UP_Y, 1);
    wbr_transform top = transform_compose(&upright, &root);
    if (format->axes != AXES_METRES_Y_UP) return scaled(top, *unit > 0 ? *unit : 1);
    double scale = v3_length(transform_column(&root, 0));
    *unit = tidy_unit(scale);
    return scale > 0 ? scaled(top, *unit / scale) : top;
}

static wbr_status add_scene(const source *source, const other_format *format,
                            const struct aiScene *scene, double unit, wbr_error *error)
{
    wbr_transform top = top_of(scene, format, &unit);
    if (format->axes >= AXES_METRES_Y_UP && !(unit > 0 && isfinite(unit)))
        return FAIL(error, WBR_ERROR_FORMAT, "its unit is not a length above 0");
    const struct aiMetadataEntry *entry = find_entry(scene, AI_METADATA_SOURCE_GENERATOR);
    const struct aiString *application = entry && entry->mType == AI_AISTRING ? entry->mData : NULL;
    mesh_file file;
    wbr_status status = wbr_mesh_file_open(&file, source, format->name,
                                           application ? application->data : NULL, unit, error);
    if (status == WBR_OK) status = wbr_assimp_add_scene(&file, scene, top, error);
    return wbr_mesh_file_close(&file, status, error);
}

// Fills the error unless it gives a scene with nodes.
static const struct aiScene *import_scene(const assimp *api, const source *source,
                                          const other_format *format, wbr_error *error)
{
    struct aiPropertyStore *properties = api->create_properties();
    api->set_integer(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    api->set_integer(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    api->set_integer(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    api->set_integer(properties, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    // Assimp keeps its last message in one string for all threads.
    wbr_process_lock();
    const struct aiScene *scene =
        api->import(source->text, (unsigned)source->length, 0, format->extension + 1, properties);
    if (!scene || !scene->mRootNode)
        wbr_error_set(error, WBR_ERROR_FORMAT, "Assimp cannot read it as %s: %.500s", format->name,
                      scene ? "it has no nodes" : api->last_error());
    wbr_process_unlock();
    api->release_properties(properties);
    return scene;
}

wbr_status wbr_assimp_read(const source *source, const other_format *format, wbr_error *error)
{
    if (source->length > INT_MAX)
        return FAIL(error, WBR_ERROR_LIMIT, "larger than the limit of 2 GiB for %s", format->name);
    double unit;
    TRY(wbr_assimp_survey(source, format, &unit, error));
    assimp api;
    TRY(open_assimp(&api, format->name, error));
    const struct aiScene *scene = import_scene(&api, source, format, error);
    wbr_status status = scene && scene->mRootNode ? add_scene(source, format, scene, unit, error)
                                                  : WBR_ERROR_FORMAT;
    api.release(scene);
    return status;
}
