// Boost.Geometry's R-tree, packed by its range constructor. Nodes of 8 beat those of 16 and 32.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include "peers.h"

#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace
{

namespace geometry = boost::geometry;
using Point = geometry::model::point<float, 2, geometry::cs::cartesian>;
using Box = geometry::model::box<Point>;
using Item = std::pair<Box, uint32_t>;

struct State {
    geometry::index::rtree<Item, geometry::index::rstar<8>> tree;
    std::vector<uint32_t> hits;
};

Box box_at(const float *box)
{
    return {{box[0], box[1]}, {box[2], box[3]}};
}

} // namespace

void *boost_tree_create(const float *boxes, size_t count)
{
    std::vector<Item> items;
    items.reserve(count);
    for (size_t i = 0; i < count; i++) items.emplace_back(box_at(boxes + 4 * i), i);
    return new State{{items.begin(), items.end()}, {}};
}

const uint32_t *boost_tree_query(void *tree, const float *boxes, size_t count, size_t *ends)
{
    auto *state = static_cast<State *>(tree);
    state->hits.clear();
    auto record = boost::make_function_output_iterator(
        [state](const Item &item) { state->hits.push_back(item.second); });
    for (size_t i = 0; i < count; i++) {
        state->tree.query(geometry::index::intersects(box_at(boxes + 4 * i)), record);
        ends[i] = state->hits.size();
    }
    return state->hits.data();
}

void boost_tree_destroy(void *tree)
{
    delete static_cast<State *>(tree);
}
