#include "import/ifc/shape/repair.h"

// Points this near, in metres, are joined when a shell does not close without it.
static const double SEAM_WIDTHS[] = {SAME_POINT, 1e-5, 1e-4};

enum { MOST_SEAM_TESTS = 1 << 24 };

static solid renumbered(mesher *m, const solid *s, const uint32_t *numbers)
{
    solid copy = {.points = s->points};
    MAKE_ROOM(m, copy.corners, s->corners.count);
    MAKE_ROOM(m, copy.ring_ends, s->ring_ends.count);
    MAKE_ROOM(m, copy.face_ends, s->face_ends.count);
    for (size_t f = 0; f < s->face_ends.count; f++) wbr_copy_face(m, &copy, s, f, numbers);
    return copy;
}

void wbr_drop_unused_points(mesher *m, solid *s)
{
    uint32_t *numbers = TAKE_NONE(m, s->points.count);
    point_array used = {0};
    MAKE_ROOM(m, used, s->points.count);
    for (size_t c = 0; c < s->corners.count; c++) {
        uint32_t *number = &numbers[s->corners.data[c]];
        if (*number == WBR_NONE) {
            *number = (uint32_t)used.count;
            used.data[used.count++] = corner_point(s, c);
        }
        s->corners.data[c] = *number;
    }
    s->points = used;
}

static uint32_t cell_of(double coordinate, double size)
{
    return (uint32_t)(int64_t)clamp(floor(coordinate / size + 0.37), -1e18, 1e18);
}

// Each point goes to an earlier one within `width`. Cells are far wider than that, so that most
// points need look in their own alone.
static solid welded(mesher *m, const solid *s, double width)
{
    double size = 32 * width;
    index_table cells = {0};
    uint32_t *numbers = TAKE(m, uint32_t, s->points.count), *next = TAKE_NONE(m, s->points.count);
    for (uint32_t i = 0; i < s->points.count; i++) {
        vec3 p = s->points.data[i];
        uint32_t low[3], spans = 0;
        for (int k = 0; k < 3; k++) {
            low[k] = cell_of(v3_axis(p, k) - width, size);
            spans |= (uint32_t)(low[k] != cell_of(v3_axis(p, k) + width, size)) << k;
        }
        numbers[i] = i;
        for (uint32_t step = 0; step <= spans; step++) {
            if (step & ~spans) continue;
            uint32_t j = wbr_table_get(&cells, low[0] + (step & 1), low[1] + (step >> 1 & 1),
                                       low[2] + (step >> 2));
            while (j != WBR_NONE && v3_distance(p, s->points.data[j]) > width) j = next[j];
            if (j < numbers[i]) numbers[i] = j;
        }
        if (numbers[i] != i) continue;
        uint32_t *cell =
            wbr_table_entry(m, &cells, cell_of(p.x, size), cell_of(p.y, size), cell_of(p.z, size));
        next[i] = *cell;
        *cell = i;
    }
    return renumbered(m, s, numbers);
}

typedef struct edge_uses {
    uint32_t *next_corner;
    uint32_t *count; // for each corner, how many run along its edge either way
    uint32_t *twin;  // the other one, where there are two
} edge_uses;

static edge_uses find_edge_uses(mesher *m, const solid *s)
{
    size_t corners = s->corners.count;
    edge_uses uses = {wbr_next_corners(m, s), TAKE_ZEROED(m, uint32_t, corners),
                      TAKE_NONE(m, corners)};
    index_table edges = {0};
    for (uint32_t c = 0; c < corners; c++) {
        uint32_t a = s->corners.data[c], b = s->corners.data[uses.next_corner[c]];
        uint32_t *first = wbr_table_entry(m, &edges, a < b ? a : b, a < b ? b : a, 0);
        if (*first == WBR_NONE) *first = c;
        uses.count[*first]++;
        uses.twin[c] = *first;
        uses.twin[*first] = c;
    }
    for (uint32_t c = 0; c < corners; c++)
        if (uses.count[c] == 0) uses.count[c] = uses.count[uses.twin[c]];
    return uses;
}

// Spreads each face's winding to its neighbours across edges that just two faces share.
static void wind_alike(mesher *m, solid *s)
{
    edge_uses uses = find_edge_uses(m, s);
    size_t faces = s->face_ends.count, queued = 0, done = 0;
    uint32_t *face_of = TAKE(m, uint32_t, s->corners.count), *queue = TAKE(m, uint32_t, faces);
    int *signs = TAKE_ZEROED(m, int, faces);
    for (uint32_t f = 0, c = 0; f < faces; f++)
        for (size_t end = face_start(s, f + 1); c < end; c++) face_of[c] = f;
    for (uint32_t seed = 0; seed < faces; seed++) {
        if (signs[seed]) continue;
        signs[seed] = 1;
        for (queue[queued++] = seed; done < queued; done++) {
            uint32_t f = queue[done];
            for (size_t c = face_start(s, f), end = face_start(s, f + 1); c < end; c++) {
                uint32_t twin = uses.twin[c], other = face_of[twin];
                if (uses.count[c] != 2 || signs[other]) continue;
                signs[other] = s->corners.data[c] == s->corners.data[twin] ? -signs[f] : signs[f];
                queue[queued++] = other;
            }
        }
    }
    for (size_t f = 0; f < faces; f++)
        if (signs[f] < 0) wbr_reverse_face(s, f);
}

// Appends, in order, the loose points that lie on the edge between two others.
static void add_points_on_edge(mesher *m, solid *s, const u32_array *loose, vec3 from, vec3 to,
                               double width)
{
    vec3 along = v3_unit(v3_sub(to, from));
    double length = v3_distance(from, to);
    size_t first = s->corners.count;
    for (size_t i = 0; i < loose->count; i++) {
        vec3 offset = v3_sub(s->points.data[loose->data[i]], from);
        double distance = v3_dot(offset, along);
        if (distance < width / 2 || distance > length - width / 2 ||
            v3_dot(offset, offset) - distance * distance >
                2 * width * width + 1e-9 * length * length ||
            v3_length(v3_cross(offset, along)) > width)
            continue;
        APPEND(m, s->corners, 0);
        size_t at = s->corners.count - 1;
        for (; at > first && v3_dot(v3_sub(corner_point(s, at - 1), from), along) > distance; at--)
            s->corners.data[at] = s->corners.data[at - 1];
        s->corners.data[at] = loose->data[i];
    }
}

static solid with_junctions(mesher *m, const solid *s, double width)
{
    edge_uses uses = find_edge_uses(m, s);
    bool *seen = TAKE_ZEROED(m, bool, s->points.count);
    u32_array loose = {0};
    for (size_t c = 0; c < s->corners.count; c++) {
        uint32_t ends[2] = {s->corners.data[c], s->corners.data[uses.next_corner[c]]};
        for (int i = 0; i < 2 && uses.count[c] % 2; i++) {
            if (!seen[ends[i]]) APPEND(m, loose, ends[i]);
            seen[ends[i]] = true;
        }
    }
    if ((uint64_t)loose.count * loose.count > MOST_SEAM_TESTS) loose.count = 0;
    solid joined = {.points = s->points};
    for (size_t f = 0, r = 0, c = 0; f < s->face_ends.count; f++) {
        for (; r < s->face_ends.data[f]; r++) {
            for (; c < s->ring_ends.data[r]; c++) {
                APPEND(m, joined.corners, s->corners.data[c]);
                if (uses.count[c] % 2)
                    add_points_on_edge(m, &joined, &loose, corner_point(s, c),
                                       corner_point(s, uses.next_corner[c]), width);
            }
            wbr_end_ring(m, &joined);
        }
        wbr_end_face(m, &joined);
    }
    return joined;
}

static bool adopt_if_closed(solid *s, const solid *attempt)
{
    if (!attempt->face_ends.count || !wbr_solid_is_closed(attempt)) return false;
    *s = *attempt;
    return true;
}

static bool close_seams(mesher *m, solid *s)
{
    if (wbr_solid_is_closed(s)) return true;
    *s = welded(m, s, SEAM_WIDTHS[0]);
    if (wbr_solid_is_closed(s)) return true;
    for (size_t i = 1; i < COUNT_OF(SEAM_WIDTHS); i++) {
        solid attempt = welded(m, s, SEAM_WIDTHS[i]);
        if (adopt_if_closed(s, &attempt)) return true;
        attempt = with_junctions(m, &attempt, SEAM_WIDTHS[i]);
        if (adopt_if_closed(s, &attempt)) return true;
        wind_alike(m, &attempt);
        if (adopt_if_closed(s, &attempt)) return true;
    }
    return false;
}

bool wbr_mend(mesher *m, solid *s)
{
    if (m->rough) return false;
    bool closed = close_seams(m, s);
    if (closed) wbr_turn_outward(s);
    return closed;
}

// A body's mean thickness is twice its volume over its area.
static solid without_skins(mesher *m, const solid *s, double size)
{
    uint32_t *bodies = wbr_separate_sets(m, s->points.count);
    for (size_t f = 0; f < s->face_ends.count; f++)
        for (size_t c = face_start(s, f) + 1, end = face_start(s, f + 1); c < end; c++)
            unite_sets(bodies, s->corners.data[c - 1], s->corners.data[c]);
    double *volumes = TAKE_ZEROED(m, double, s->points.count);
    double *areas = TAKE_ZEROED(m, double, s->points.count);
    for (size_t f = 0; f < s->face_ends.count; f++) {
        uint32_t point = s->corners.data[face_start(s, f)], body = set_of(bodies, point);
        vec3 area = wbr_face_area(s, f);
        volumes[body] += v3_dot(area, v3_sub(s->points.data[point], s->points.data[body])) / 6;
        areas[body] += v3_length(area) / 2;
    }
    solid kept = {.points = s->points};
    MAKE_ROOM(m, kept.corners, s->corners.count);
    for (size_t f = 0; f < s->face_ends.count; f++) {
        uint32_t body = set_of(bodies, s->corners.data[face_start(s, f)]);
        if (2 * fabs(volumes[body]) > size * areas[body]) wbr_copy_face(m, &kept, s, f, NULL);
    }
    return kept;
}

solid wbr_without_slivers(mesher *m, const solid *s, double shortest, double thinnest)
{
    uint32_t *next = wbr_next_corners(m, s), *sets = wbr_separate_sets(m, s->points.count);
    for (size_t c = 0; c < s->corners.count; c++) {
        uint32_t a = set_of(sets, s->corners.data[c]), b = set_of(sets, s->corners.data[next[c]]);
        if (v3_distance(s->points.data[a], s->points.data[b]) < shortest) unite_sets(sets, a, b);
    }
    for (uint32_t i = 0; i < s->points.count; i++) sets[i] = set_of(sets, i);
    solid clean = renumbered(m, s, sets);
    if (thinnest > 0) clean = without_skins(m, &clean, thinnest);
    wbr_drop_unused_points(m, &clean);
    return clean;
}
