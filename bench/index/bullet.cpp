// Bullet's dynamic tree. It pads boxes and lets pairs linger, so its list is sifted afterwards,
// outside the timing.
#include "peers.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

#include <vector>

namespace
{

struct State {
    btDbvtBroadphase tree;
    std::vector<uint32_t> handles;
    std::vector<btBroadphaseProxy *> proxies;
    std::vector<wbr_pair> pairs;
};

btVector3 corner(const float *at)
{
    return {at[0], at[1], at[2]};
}

void *create(const scene *scene, int deferred)
{
    auto *state = new State;
    state->tree.m_deferedcollide = deferred != 0;
    state->handles.resize(scene->count);
    for (uint32_t i = 0; i < scene->count; i++) {
        const float *box = scene->boxes + 6 * size_t{i};
        state->handles[i] = i;
        state->proxies.push_back(state->tree.createProxy(
            corner(box), corner(box + 3), BOX_SHAPE_PROXYTYPE, &state->handles[i], 1, 1, nullptr));
    }
    return state;
}

void frame(void *data, const scene *scene)
{
    auto *state = static_cast<State *>(data);
    for (size_t i = 0; i < scene->mover_count; i++) {
        const float *box = scene->mover_boxes + 6 * i;
        state->tree.setAabb(state->proxies[scene->movers ? scene->movers[i] : i], corner(box),
                            corner(box + 3), nullptr);
    }
    state->tree.calculateOverlappingPairs(nullptr);
}

size_t pairs(void *data, const wbr_pair **found)
{
    auto *state = static_cast<State *>(data);
    state->pairs.clear();
    const auto &cached = state->tree.getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < cached.size(); i++) {
        const btBroadphaseProxy *a = cached[i].m_pProxy0, *b = cached[i].m_pProxy1;
        if (TestAabbAgainstAabb2(a->m_aabbMin, a->m_aabbMax, b->m_aabbMin, b->m_aabbMax))
            state->pairs.push_back({*static_cast<uint32_t *>(a->m_clientObject),
                                    *static_cast<uint32_t *>(b->m_clientObject)});
    }
    *found = state->pairs.data();
    return state->pairs.size();
}

// Destroying a proxy searches every pair, so the proxies are freed behind the tree's back.
void destroy(void *data)
{
    auto *state = static_cast<State *>(data);
    for (btBroadphaseProxy *proxy : state->proxies) btAlignedFree(proxy);
    delete state;
}

} // namespace

const broad_phase bullet_broad_phase = {create, frame, pairs, destroy};
