// Triangles are gathered into shells with one winding each. Edges with two triangles join them into
// patches; most patches are closed already. Patches that meet in fours, where solids touch, are
// wound in two ways: as the file has them, and so that solid and void alternate round each edge.
// A wrong winding cancels volume, so the way that is closed and encloses more is right.
#include "report/model/volume.h"

#include "base/arena.h"
#include "base/context.h"
#include "report/model/sides.h"

#include <stdlib.h>

enum { AS_GIVEN, ALTERNATING, WINDINGS, NESTING_SAMPLES = 8 };

// A forest of disjoint sets, in which each triangle knows whether it is wound against its parent.
typedef struct link {
    uint32_t parent;
    bool flipped;
} link;

// Kept at the root triangle of a patch or a shell.
typedef struct tally {
    double flipped_area; // less the area that is not flipped
    int balance;         // at the edge being looked at: rising uses less falling ones
    bool open[WINDINGS];
    uint32_t shell;
} tally;

typedef struct shell {
    double volumes[WINDINGS], volume; // signed
    vec3 origin;                      // near it, so that map coordinates lose nothing
    wbr_bounds bounds;
    uint32_t root, first_triangle, triangle_count;
    int winding;
    bool cavity;
} shell;

typedef struct spoke {
    double angle;
    edge_use use;
} spoke;

typedef struct shells {
    const surface *surface;
    size_t triangle_count;
    link *links;
    tally *tallies;
    bool *flipped[WINDINGS];
    uint32_t *next_triangle; // of the same shell
    spoke *spokes;
    shell *list;
    size_t count;
} shells;

// The triangle's root, and whether it is wound against that.
static link find_root(link *links, uint32_t triangle)
{
    link root = {triangle, false};
    while (links[root.parent].parent != root.parent) {
        link *at = &links[root.parent];
        *at = (link){links[at->parent].parent, at->flipped != links[at->parent].flipped};
        root = (link){at->parent, root.flipped != at->flipped};
    }
    return root;
}

// Winds the two so that they run along their edge in opposite directions.
static void join(link *links, edge_use a, edge_use b)
{
    link first = find_root(links, a.triangle), second = find_root(links, b.triangle);
    if (first.parent == second.parent) return;
    bool flipped = (a.rising != first.flipped) == (b.rising != second.flipped);
    if (first.parent < second.parent)
        links[second.parent] = (link){first.parent, flipped};
    else
        links[first.parent] = (link){second.parent, flipped};
}

static uint32_t root_of(const shells *work, uint32_t triangle)
{
    return find_root(work->links, triangle).parent;
}

// Winds each set the way that most of its area already is.
static void choose_winding(shells *work, int winding)
{
    for (uint32_t i = 0; i < work->triangle_count; i++) work->tallies[i].flipped_area = 0;
    for (uint32_t i = 0; i < work->triangle_count; i++) {
        link root = find_root(work->links, i);
        double area = v3_length(surface_normal(work->surface, i));
        work->tallies[root.parent].flipped_area += root.flipped ? area : -area;
    }
    for (uint32_t i = 0; i < work->triangle_count; i++) {
        link root = find_root(work->links, i);
        work->flipped[winding][i] = root.flipped != (work->tallies[root.parent].flipped_area > 0);
    }
}

// A set is closed when it runs along each edge as often in one direction as in the other.
static void find_open_sets(shells *work, int winding)
{
    const edge_use *edges = work->surface->edges.data;
    for (size_t i = 0; i < work->triangle_count; i++) work->tallies[i].open[winding] = false;
    for (size_t first = 0, end; first < work->surface->edges.count; first = end) {
        end = edge_run_end(work->surface, first);
        for (size_t i = first; i < end; i++) {
            bool rising = edges[i].rising != work->flipped[winding][edges[i].triangle];
            work->tallies[root_of(work, edges[i].triangle)].balance += rising ? 1 : -1;
        }
        for (size_t i = first; i < end; i++) {
            tally *set = &work->tallies[root_of(work, edges[i].triangle)];
            set->open[winding] |= set->balance != 0;
            set->balance = 0;
        }
    }
}

static int by_angle(const void *first, const void *second)
{
    const spoke *a = first, *b = second;
    if (a->angle != b->angle) return a->angle < b->angle ? -1 : 1;
    return (a->use.triangle > b->use.triangle) - (a->use.triangle < b->use.triangle);
}

// Joins the triangles of open patches at one edge, each to its neighbour round it.
static void join_round_edge(shells *work, size_t first, size_t end)
{
    const surface *surface = work->surface;
    const edge_use *edges = surface->edges.data;
    vec3 axis = v3_unit(
        v3_sub(surface->points.data[edges[first].high], surface->points.data[edges[first].low]));
    vec3 aside = v3_cross(axis, fabs(axis.x) < 0.7 ? (vec3){1, 0, 0} : (vec3){0, 1, 0});
    vec3 across = v3_cross(axis, aside);
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        if (!work->tallies[root_of(work, edges[i].triangle)].open[AS_GIVEN]) continue;
        vec3 facing =
            v3_scale(surface_normal(surface, edges[i].triangle), edges[i].rising ? 1 : -1);
        double angle = atan2(v3_dot(facing, across), v3_dot(facing, aside));
        work->spokes[count++] = (spoke){isnan(angle) ? 0 : angle, edges[i]};
    }
    qsort(work->spokes, count, sizeof *work->spokes, by_angle);
    for (size_t i = 1; i < count; i++)
        join(work->links, work->spokes[i - 1].use, work->spokes[i].use);
}

static void gather(shells *work)
{
    const surface *surface = work->surface;
    for (uint32_t i = 0; i < work->triangle_count; i++) work->links[i] = (link){i, false};
    for (size_t first = 0, end; first < surface->edges.count; first = end) {
        end = edge_run_end(surface, first);
        if (end - first == 2)
            join(work->links, surface->edges.data[first], surface->edges.data[first + 1]);
    }
    choose_winding(work, AS_GIVEN);
    find_open_sets(work, AS_GIVEN);

    for (size_t first = 0, end; first < surface->edges.count; first = end) {
        end = edge_run_end(surface, first);
        if (end - first > 2) join_round_edge(work, first, end);
    }
    choose_winding(work, ALTERNATING);
    find_open_sets(work, AS_GIVEN);
    find_open_sets(work, ALTERNATING);
}

static void add_triangle(shells *work, shell *shell, uint32_t triangle)
{
    const surface *surface = work->surface;
    vec3 offset = v3_sub(surface_corner(surface, triangle, 0), shell->origin);
    double volume = v3_dot(offset, surface_normal(surface, triangle)) / 6;
    for (int winding = 0; winding < WINDINGS; winding++)
        shell->volumes[winding] += work->flipped[winding][triangle] ? -volume : volume;
    for (size_t corner = 0; corner < 3; corner++)
        shell->bounds = bounds_with(shell->bounds, surface_corner(surface, triangle, corner));
    work->next_triangle[triangle] = shell->first_triangle;
    shell->first_triangle = triangle;
    shell->triangle_count++;
}

// False when a shell is closed in neither winding. A root is the first triangle of its set.
static bool measure(shells *work)
{
    for (uint32_t i = 0; i < work->triangle_count; i++) {
        uint32_t root = root_of(work, i);
        if (root == i) {
            work->tallies[root].shell = (uint32_t)work->count;
            work->list[work->count++] = (shell){.origin = surface_corner(work->surface, i, 0),
                                                .bounds = bounds_empty(),
                                                .root = root,
                                                .first_triangle = WBR_NONE};
        }
        add_triangle(work, &work->list[work->tallies[root].shell], i);
    }
    for (shell *shell = work->list; shell < work->list + work->count; shell++) {
        const bool *open = work->tallies[shell->root].open;
        if (open[AS_GIVEN] && open[ALTERNATING]) return false;
        bool more = fabs(shell->volumes[ALTERNATING]) > fabs(shell->volumes[AS_GIVEN]);
        shell->winding = open[AS_GIVEN] || (!open[ALTERNATING] && more) ? ALTERNATING : AS_GIVEN;
        shell->volume = shell->volumes[shell->winding];
    }
    return true;
}

// By the sum of solid angles (Van Oosterom and Strackee, 1983).
static bool holds_point(const shells *work, const shell *shell, vec3 point)
{
    double half_angles = 0;
    for (uint32_t i = shell->first_triangle; i != WBR_NONE; i = work->next_triangle[i]) {
        vec3 a = v3_unit(v3_sub(surface_corner(work->surface, i, 0), point));
        vec3 b = v3_unit(v3_sub(surface_corner(work->surface, i, 1), point));
        vec3 c = v3_unit(v3_sub(surface_corner(work->surface, i, 2), point));
        double half =
            atan2(v3_dot(a, v3_cross(b, c)), 1 + v3_dot(a, b) + v3_dot(b, c) + v3_dot(c, a));
        half_angles += work->flipped[shell->winding][i] ? -half : half;
    }
    return fabs(half_angles) > PI;
}

static bool holds_shell(const shells *work, const shell *outer, const shell *inner)
{
    wbr_bounds both = bounds_union(outer->bounds, inner->bounds);
    if (!v3_equal(both.min, outer->bounds.min) || !v3_equal(both.max, outer->bounds.max))
        return false;
    if (fabs(inner->volume) > (1 - 1e-9) * fabs(outer->volume)) return false; // its double
    uint32_t stride = inner->triangle_count / NESTING_SAMPLES + 1, passed = 0;
    for (uint32_t i = inner->first_triangle; i != WBR_NONE; i = work->next_triangle[i]) {
        if (passed++ % stride != 0) continue;
        vec3 a = surface_corner(work->surface, i, 0), b = surface_corner(work->surface, i, 1);
        vec3 sample = v3_lerp(v3_lerp(a, b, 0.5), surface_corner(work->surface, i, 2), 1.0 / 3);
        // Drawn in a little, off any face that the two shells share.
        if (!holds_point(work, outer, v3_lerp(sample, bounds_centre(inner->bounds), 1e-6)))
            return false;
    }
    return true;
}

static int largest_first(const void *first, const void *second)
{
    const shell *a = first, *b = second;
    if (fabs(a->volume) != fabs(b->volume)) return fabs(a->volume) > fabs(b->volume) ? -1 : 1;
    return (a->root > b->root) - (a->root < b->root);
}

static wbr_status find_cavities(shells *work, wbr_error *error)
{
    qsort(work->list, work->count, sizeof *work->list, largest_first);
    size_t first_against = 0;
    while (first_against < work->count &&
           work->list[first_against].volume * work->list->volume >= 0)
        first_against++;
    for (size_t i = first_against; i < work->count; i++) {
        TRY(wbr_check_cancelled(work->surface->context, error));
        shell *inner = &work->list[i];
        for (size_t j = i; j-- > 0;) { // the smallest shell round it decides
            const shell *outer = &work->list[j];
            if (!bounds_overlap(outer->bounds, inner->bounds) || !holds_shell(work, outer, inner))
                continue;
            inner->cavity = !outer->cavity && outer->volume * inner->volume < 0;
            break;
        }
    }
    return WBR_OK;
}

static wbr_status sum_shells(const surface *surface, arena *memory, double *volume,
                             wbr_error *error)
{
    size_t count = surface->corners.count / 3, root_count = 0;
    shells work = {.surface = surface,
                   .triangle_count = count,
                   .links = ARENA_NEW(memory, link, count),
                   .tallies = ARENA_NEW(memory, tally, count),
                   .flipped = {ARENA_NEW(memory, bool, count), ARENA_NEW(memory, bool, count)},
                   .next_triangle = ARENA_NEW(memory, uint32_t, count),
                   .spokes = ARENA_NEW(memory, spoke, count)};
    if (!work.links || !work.tallies || !work.flipped[0] || !work.flipped[1] ||
        !work.next_triangle || !work.spokes)
        return OUT_OF_MEMORY(error);
    memset(work.tallies, 0, count * sizeof *work.tallies);
    gather(&work);
    for (uint32_t i = 0; i < count; i++) root_count += work.links[i].parent == i;
    work.list = ARENA_NEW(memory, shell, root_count);
    if (!work.list) return OUT_OF_MEMORY(error);
    if (!measure(&work)) return WBR_OK;
    TRY(find_cavities(&work, error));
    *volume = 0;
    for (size_t i = 0; i < work.count; i++)
        *volume += work.list[i].cavity ? -fabs(work.list[i].volume) : fabs(work.list[i].volume);
    return WBR_OK;
}

static wbr_status volume_as_it_stands(surface *surface, double *volume, wbr_error *error)
{
    *volume = NAN;
    bool closed, dropped = false;
    TRY(wbr_surface_join(surface, &closed, error));
    if (closed) TRY(wbr_surface_keep_one_side(surface, &dropped, error));
    if (dropped) TRY(wbr_surface_join(surface, &closed, error));
    if (!closed) return WBR_OK;
    arena memory = {.context = surface->context};
    wbr_status status = sum_shells(surface, &memory, volume, error);
    wbr_arena_free(&memory);

    double area = 0;
    for (size_t i = 0; i < surface->corners.count / 3; i++)
        area += v3_length(surface_normal(surface, i));
    if (area > 0 && *volume <= 1e-12 * area * sqrt(area)) *volume = NAN; // closed round nothing
    return status;
}

// Where the sides cannot be told apart, as between solids that touch, repeats may still be.
wbr_status wbr_surface_volume(surface *surface, double *volume, wbr_error *error)
{
    TRY(volume_as_it_stands(surface, volume, error));
    bool dropped = false;
    if (isnan(*volume)) TRY(wbr_surface_drop_doubles(surface, &dropped, error));
    return dropped ? volume_as_it_stands(surface, volume, error) : WBR_OK;
}
