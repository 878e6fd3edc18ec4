// The first triangle along a ray. Triangles are sheared so that the ray becomes an axis (Woop,
// Benthin and Wald, "Watertight ray/triangle intersection", 2013). Floats settle a triangle when
// they are clear of their error bound, and exact signs settle the rest.
#include "geom/predicates.h"
#include "geom/scale.h"
#include "mesh/kernels.h"
#include "mesh/lanes.h"

// Lengths along the ray are measured on its main axis, in tree space, from `skip` past its origin.
typedef struct ray_search {
    const wbr_mesh *mesh;
    const wbr_mesh_ray *ray;
    int axis[3];     // the main axis comes last
    double slope[3]; // the direction, scaled to 1 or -1 on the main axis
    double speed;    // the direction's size on the main axis
    double skip;
    float start[3];
    float slack; // covers all rounding of a float coordinate
    float reach; // no hit beyond this can be the first
    wbr_mesh_hit hit;
} ray_search;

// Floats keep their precision when the ray starts where it draws level with the mesh.
ALWAYS_INLINE void aim(ray_search *search)
{
    vec3 d = search->ray->direction, o = tree_point(search->mesh, search->ray->origin);
    double direction[3] = {d.x, d.y, d.z}, origin[3] = {o.x, o.y, o.z};
    search->speed = v3_greatest_part(d);
    int main = (fabs(d.x) != search->speed) * (1 + (fabs(d.y) != search->speed));
    search->axis[0] = (main + 1) % 3;
    search->axis[1] = (main + 2) % 3;
    search->axis[2] = main;
    for (int i = 0; i < 3; i++) search->slope[i] = direction[i] / search->speed;

    // From so far away that doubles cannot aim, every triangle is left to the exact test.
    double distance = v3_greatest_part(o);
    bool blind = distance > 0x1p50;
    search->slack = blind ? 64 : (float)(32 * TREE_ROUNDING + distance * 0x1p-49);
    search->skip = blind ? 0 : max2(-origin[main] * search->slope[main] - 1, 0);
    for (int i = 0; i < 3; i++)
        search->start[i] = (float)clamp(origin[i] + search->skip * search->slope[i], -4, 4);
    double length = search->ray->limit * search->speed * search->mesh->scale - search->skip;
    search->reach = (float)clamp(length, -8, 8) + search->slack;
}

// Which way the corners turn about the ray: 1 with its direction, -1 against, 0 for a miss.
static int exact_turn(const wbr_mesh_ray *ray, const vec3 t[3])
{
    int first = wbr_orient_along(ray->origin, t[0], t[1], ray->direction);
    int second = wbr_orient_along(ray->origin, t[1], t[2], ray->direction);
    int third = wbr_orient_along(ray->origin, t[2], t[0], ray->direction);
    if (first * second < 0 || first * third < 0 || second * third < 0) return 0;
    int sum = first + second + third;
    return (sum > 0) - (sum < 0);
}

// Where the ray's line passes through a triangle that it is known to pass through.
ALWAYS_INLINE wbr_mesh_hit locate(const ray_search *search, const vec3 corners[3])
{
    const int *axis = search->axis;
    double forward = search->slope[axis[2]], depth[3];
    vec2 seen[3];
    for (int i = 0; i < 3; i++) {
        vec3 p = v3_sub(corners[i], search->ray->origin);
        double offset[3] = {p.x, p.y, p.z};
        depth[i] = offset[axis[2]] * forward;
        seen[i] = v2_scale((vec2){offset[axis[0]] - depth[i] * search->slope[axis[0]],
                                  offset[axis[1]] - depth[i] * search->slope[axis[1]]},
                           search->mesh->scale);
    }
    double first = fabs(v2_cross(seen[1], seen[2])), second = fabs(v2_cross(seen[2], seen[0]));
    double third = fabs(v2_cross(seen[0], seen[1])), sum = first + second + third;
    bool weighable = sum > 0 && sum < INFINITY;
    double u = weighable ? second / sum : 0, v = weighable ? third / sum : 0;
    double along = depth[0] + u * (depth[1] - depth[0]) + v * (depth[2] - depth[0]);
    return (wbr_mesh_hit){.t = max2(along / search->speed, 0), .u = u, .v = v};
}

// `turn` is 0 if floats could not tell, and `ahead` if all corners are ahead of the origin.
ALWAYS_INLINE void try_triangle(ray_search *search, const tree_leaf *leaf, unsigned lane, int turn,
                                bool ahead)
{
    uint32_t triangle = leaf->triangle[lane];
    vec3 t[3];
    leaf_corners(search->mesh, leaf, lane, t);
    if (turn == 0) turn = exact_turn(search->ray, t);
    if (turn == 0) return;
    int origin_side = ahead ? -turn : wbr_orient3d(t[0], t[1], t[2], search->ray->origin);
    if (origin_side == turn) return;

    wbr_mesh_hit hit = locate(search, t);
    if (origin_side == 0) hit.t = 0;
    if (hit.t > search->hit.t || (hit.t == search->hit.t && triangle > search->hit.triangle))
        return;
    hit.triangle = triangle;
    hit.front = turn < 0;
    search->hit = hit;
}

// x and y are across the ray, and z along it.
ALWAYS_INLINE v8 sheared(const ray_search *search, const float corner[3][8])
{
    int x = search->axis[0], y = search->axis[1], z = search->axis[2];
    v8 p = v8_sub((v8){f8_load(corner[x]), f8_load(corner[y]), f8_load(corner[z])},
                  v8_splat(search->start[x], search->start[y], search->start[z]));
    f8 depth = f8_mul(p.z, f8_splat((float)search->slope[z]));
    return (v8){f8_sub(p.x, f8_mul(depth, f8_splat((float)search->slope[x]))),
                f8_sub(p.y, f8_mul(depth, f8_splat((float)search->slope[y]))), depth};
}

// Sure hits shorten the ray by floats alone, so that the descent need not wait for the doubles.
// Each of the corners' weights is off by at most `error`.
ALWAYS_INLINE void shorten(ray_search *search, m8 sure, v8 weights, f8 error, v8 depths)
{
    f8 inverse = f8_div(f8_splat(1), v8_sum(weights));
    f8 spread = f8_sub(v8_greatest(depths), f8_min3(depths.x, depths.y, depths.z));
    f8 doubt = f8_mul(f8_mul(error, f8_abs(inverse)), f8_mul(spread, f8_splat(4)));
    f8 furthest = f8_add(f8_mul(v8_dot(weights, depths), inverse),
                         f8_add(doubt, f8_splat(2 * search->slack)));
    f8 reach = f8_splat(search->reach);
    search->reach = f8_least(f8_select(sure, f8_min(furthest, reach), reach));
}

ALWAYS_INLINE void search_leaf(ray_search *search, const tree_leaf *leaf)
{
    v8 a = sheared(search, leaf->corner[0]), b = sheared(search, leaf->corner[1]);
    v8 c = sheared(search, leaf->corner[2]);
    f8 u = f8_minor(b.x, c.y, b.y, c.x), v = f8_minor(c.x, a.y, c.y, a.x);
    f8 w = f8_minor(a.x, b.y, a.y, b.x);
    f8 least = f8_min3(u, v, w), most = f8_max3(u, v, w);
    v8 low = triangle8_min((triangle8){a, b, c}), high = triangle8_max((triangle8){a, b, c});

    // Each of a minor's four factors is at most `size`, and is off by at most the slack.
    f8 slack = f8_splat(search->slack);
    f8 size = f8_max(f8_max(high.x, high.y), f8_neg(f8_min(low.x, low.y)));
    f8 error = f8_mul(f8_add(size, slack), f8_splat(5 * search->slack));
    m8 maybe = f8_at_most(f8_min(most, f8_neg(least)), error);
    maybe = m8_and(maybe, m8_and(f8_at_most(low.z, f8_splat(search->reach)),
                                 f8_at_most(f8_neg(slack), high.z)));
    unsigned lanes = m8_bits(maybe) & leaf_lanes(leaf);
    if (!lanes) return;

    unsigned left = m8_bits(f8_less(error, least)), right = m8_bits(f8_less(most, f8_neg(error)));
    unsigned ahead = m8_bits(f8_less(slack, low.z));
    int forward = (int)search->slope[search->axis[2]];
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = lowest_bit(lanes);
        int turn = forward * ((int)(left >> lane & 1) - (int)(right >> lane & 1));
        try_triangle(search, leaf, lane, turn, ahead >> lane & 1);
    }
    m8 sure = m8_and(f8_less(error, f8_max(least, f8_neg(most))), f8_less(slack, low.z));
    shorten(search, sure, (v8){u, v, w}, error, (v8){a.z, b.z, c.z});
}

// A slope next to nothing is taken as one that the slack still covers.
ALWAYS_INLINE float inverse_slope(double slope)
{
    return 1 / (float)copysign(max2(fabs(slope), 0x1p-40), slope);
}

// Gives the nearest of the children met, and stacks the others. One or two are the usual case.
ALWAYS_INLINE tree_ref enter_children(const wbr_mesh *mesh, const tree_node *node, f8 enter,
                                      unsigned met, keyed_entry **top)
{
    unsigned first = lowest_bit(met), rest = met & (met - 1);
    if (!rest) return node->child[first];
    for (unsigned left = rest; left; left &= left - 1)
        prefetch_subtree(mesh, node->child[lowest_bit(left)]);
    if (rest & (rest - 1)) {
        *top = push_in_order(*top, enter, node->child, met) - 1;
        return (*top)->item;
    }
    float key[8];
    f8_store(key, enter);
    unsigned second = lowest_bit(rest), swap = (first ^ second) & (0u - (key[second] < key[first]));
    *(*top)++ = (keyed_entry){key[second ^ swap], node->child[second ^ swap]};
    return node->child[first ^ swap];
}

wbr_mesh_hit KERNEL(wbr_tree_ray)(const wbr_mesh *mesh, const wbr_mesh_ray *ray)
{
    ray_search search;
    search.mesh = mesh;
    search.ray = ray;
    search.hit = (wbr_mesh_hit){.t = ray->limit, .triangle = WBR_NONE};
    aim(&search);
    v8 start = v8_splat(search.start[0], search.start[1], search.start[2]);
    v8 inverse = v8_splat(inverse_slope(search.slope[0]), inverse_slope(search.slope[1]),
                          inverse_slope(search.slope[2]));
    v8 stretch = v8_abs(inverse), slack = v8_all(f8_splat(search.slack));

    keyed_entry stack[TREE_STACK], *top = stack;
    for (tree_ref ref = TREE_ROOT;;) {
        if (tree_is_leaf(ref)) {
            search_leaf(&search, tree_leaf_at(mesh, ref));
        } else {
            const tree_node *node = &mesh->nodes[ref];
            v8 middle = v8_mul(v8_sub(v8_load(node->centre), start), inverse);
            v8 half = v8_mul(v8_add(v8_load(node->half), slack), stretch);
            v8 in = v8_sub(middle, half), out = v8_add(middle, half);
            f8 enter = f8_max(f8_max(in.x, in.y), f8_max(in.z, f8_splat(0)));
            f8 leave = f8_min(f8_min(out.x, out.y), f8_min(out.z, f8_splat(search.reach)));
            unsigned met = lanes_at_most(enter, leave);
            // Begun here, the fetch need not wait for the branches that choose the next child.
            prefetch_subtree(mesh, node->child[lowest_bit(met | 1u << 8) % 8]);
            if (met) {
                ref = enter_children(mesh, node, enter, met, &top);
                continue;
            }
        }
        while (top > stack && top[-1].key > search.reach) top--;
        if (top == stack) break;
        ref = (--top)->item;
    }
    if (search.hit.triangle == WBR_NONE) search.hit.t = INFINITY;
    return search.hit;
}
