#include "harness.h"
#include "peers.h"

#include <math.h>
#include <stdlib.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

struct embree_mesh {
    RTCDevice device;
    RTCScene scene;
};

embree_mesh *embree_mesh_create(const wbr_triangles *triangles)
{
    embree_mesh *mesh = bench_allocate(1, sizeof *mesh);
    mesh->device = rtcNewDevice("threads=1");
    if (!mesh->device) bench_fail("Embree could not start");
    mesh->scene = rtcNewScene(mesh->device);
    rtcSetSceneFlags(mesh->scene, RTC_SCENE_FLAG_ROBUST);

    RTCGeometry geometry = rtcNewGeometry(mesh->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *vertices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                3 * sizeof(float), triangles->vertex_count);
    void *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            3 * sizeof(uint32_t), triangles->triangle_count);
    if (!vertices || !indices) bench_fail("Embree could not take the triangles");
    for (size_t i = 0; i < 3 * triangles->vertex_count; i++)
        vertices[i] = (float)triangles->vertices[i];
    memcpy(indices, triangles->indices, 3 * sizeof(uint32_t) * triangles->triangle_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(mesh->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(mesh->scene);
    return mesh;
}

void embree_mesh_destroy(embree_mesh *mesh)
{
    rtcReleaseScene(mesh->scene);
    rtcReleaseDevice(mesh->device);
    free(mesh);
}

static void intersect(RTCScene scene, struct RTCRayHit *query)
{
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, query);
#endif
}

void embree_mesh_cast(const embree_mesh *mesh, const wbr_mesh_ray *rays, size_t count, double *t)
{
    for (size_t i = 0; i < count; i++) {
        wbr_vec3 from = rays[i].origin, along = rays[i].direction;
        struct RTCRayHit query;
        query.ray = (struct RTCRay){.org_x = (float)from.x,
                                    .org_y = (float)from.y,
                                    .org_z = (float)from.z,
                                    .dir_x = (float)along.x,
                                    .dir_y = (float)along.y,
                                    .dir_z = (float)along.z,
                                    .tfar = INFINITY,
                                    .mask = UINT32_MAX};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        intersect(mesh->scene, &query);
        t[i] = query.ray.tfar;
    }
}
