#include "recast_peer.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <cmath>
#include <memory>
#include <vector>

struct recast_field {
    std::unique_ptr<rcHeightfield, void (*)(rcHeightfield *)> solid{rcAllocHeightfield(),
                                                                    rcFreeHeightField};
    std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield *)> open{
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
};

namespace
{

// Metres. Recast's time hardly depends on it, and a fine one lets the answers be compared.
const float CELL_HEIGHT = 0.01F;

void *(*reallocator)(void *, void *, size_t);
void *reallocator_user;

} // namespace

recast_field *recast_build(const soup *soup, wbr_bounds bounds, const walker *walker)
{
    const float low[3] = {float(bounds.min.y), float(bounds.min.z), float(bounds.min.x)};
    const float high[3] = {float(bounds.max.y), float(bounds.max.z), float(bounds.max.x)};
    const float cell = float(walker->cell);
    const int height = int(std::lround(walker->height / CELL_HEIGHT));
    const int climb = int(std::lround(walker->step / CELL_HEIGHT));
    int columns = 0, rows = 0;
    rcCalcGridSize(low, high, cell, &columns, &rows);

    rcContext context(false);
    auto field = std::make_unique<recast_field>();
    rcHeightfield &solid = *field->solid;
    std::vector<unsigned char> areas(size_t(soup->triangle_count), RC_NULL_AREA);
    rcMarkWalkableTriangles(&context, float(walker->slope_degrees), soup->vertices,
                            soup->vertex_count, soup->indices, soup->channel_triangles,
                            areas.data());
    if (!rcCreateHeightfield(&context, solid, columns, rows, low, high, cell, CELL_HEIGHT) ||
        !rcRasterizeTriangles(&context, soup->vertices, soup->vertex_count, soup->indices,
                              areas.data(), soup->triangle_count, solid, climb))
        return nullptr;
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);
    if (!rcBuildCompactHeightfield(&context, height, climb, solid, *field->open) ||
        !rcErodeWalkableArea(&context, walker->radius, *field->open))
        return nullptr;
    return field.release();
}

void recast_destroy(recast_field *field)
{
    delete field;
}

void recast_each_span(const recast_field *field, void (*visit)(void *data, wbr_vec3 at), void *data)
{
    const rcCompactHeightfield &open = *field->open;
    for (int row = 0; row < open.height; row++) {
        for (int column = 0; column < open.width; column++) {
            const rcCompactCell &cell = open.cells[row * open.width + column];
            for (unsigned i = cell.index; i < unsigned(cell.index) + cell.count; i++) {
                if (open.areas[i] == RC_NULL_AREA) continue;
                visit(data, {open.bmin[2] + (row + 0.5) * open.cs,
                             open.bmin[0] + (column + 0.5) * open.cs,
                             open.bmin[1] + open.spans[i].y * double(open.ch)});
            }
        }
    }
}

void recast_allocate_with(void *(*reallocate)(void *user, void *memory, size_t size), void *user)
{
    reallocator = reallocate;
    reallocator_user = user;
    if (!reallocate) return rcAllocSetCustom(nullptr, nullptr);
    rcAllocSetCustom(
        [](size_t size, rcAllocHint) { return reallocator(reallocator_user, nullptr, size); },
        [](void *memory) { reallocator(reallocator_user, memory, 0); });
}
