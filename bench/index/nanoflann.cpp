// nanoflann's k-d tree, with its metric for few dimensions and its default leaves of 10.
#include "peers.h"

#include <nanoflann.hpp>

namespace
{

struct Cloud {
    const float *points;
    size_t count;

    size_t kdtree_get_point_count() const
    {
        return count;
    }
    float kdtree_get_pt(size_t i, size_t axis) const
    {
        return points[2 * i + axis];
    }
    template <class Box> bool kdtree_get_bbox(Box &) const
    {
        return false;
    }
};

struct State {
    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2> tree;

    State(const float *points, size_t count) : cloud{points, count}, tree(2, cloud)
    {
    }
};

} // namespace

void *nanoflann_create(const float *points, size_t count)
{
    return new State(points, count);
}

void nanoflann_query(void *tree, const float *points, size_t count, size_t most, uint32_t *found,
                     float *squared_distances)
{
    const auto *state = static_cast<State *>(tree);
    for (size_t i = 0; i < count; i++)
        state->tree.knnSearch(points + 2 * i, most, found + most * i, squared_distances + most * i);
}

void nanoflann_destroy(void *tree)
{
    delete static_cast<State *>(tree);
}
