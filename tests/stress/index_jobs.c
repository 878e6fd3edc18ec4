// Indexes of every kind: building, editing, pairs and queries.
#include "jobs.h"

#include <wideberth/index.h>

enum { QUERIES = 600, EDITS = 40, SMALL = 700, LARGE = 40000 };

typedef struct indexed {
    wbr_index *index;
    float (*boxes)[6];
    size_t count;
} indexed;

// About one neighbour for each box.
static void scatter(indexed *scene, uint64_t seed)
{
    double side = 2 * cbrt((double)scene->count);
    for (size_t i = 0; i < scene->count; i++)
        for (int axis = 0; axis < 3; axis++) {
            float *least = &scene->boxes[i][axis];
            *least = (float)random_between(&seed, 0, side);
            least[3] = *least + (float)random_between(&seed, 0.5, 1.5);
        }
}

// A call that failed may change the order of later answers, and nothing else may.
static void keep_order(run *r, const void *bytes, size_t length)
{
    if (r->faults)
        wbr_write_bytes(&r->kept, bytes, length);
    else
        KEEP(r, (const char *)bytes, length);
}

static uint64_t scrambled(uint64_t a, uint32_t b)
{
    return random_bits(&(uint64_t){a << 32 | b});
}

static void keep_pairs(run *r, wbr_pairs *pairs)
{
    assert_true(pairs->count > 0);
    uint64_t sum = 0;
    for (size_t i = 0; i < pairs->count; i++) sum += scrambled(pairs->data[i].a, pairs->data[i].b);
    KEEP(r, &sum, 1);
    keep_order(r, pairs->data, pairs->count * sizeof *pairs->data);
    wbr_pairs_free(pairs);
}

static void keep_hits(run *r, wbr_hits *hits, size_t queries)
{
    KEEP(r, hits->starts, queries + 1);
    uint64_t sum = 0;
    for (size_t q = 0; q < queries; q++)
        for (size_t i = hits->starts[q]; i < hits->starts[q + 1]; i++)
            sum += scrambled(q, hits->handles[i]);
    KEEP(r, &sum, 1);
    keep_order(r, hits->handles, hits->count * sizeof *hits->handles);
    if (hits->distances) KEEP(r, hits->distances, hits->count);
    wbr_hits_free(hits);
}

static void query(run *r, const void *shared)
{
    const indexed *scene = shared;
    const wbr_index *index = scene->index;
    const float *boxes = scene->boxes[0];
    size_t stride = sizeof *scene->boxes;
    wbr_hits hits = {0};
    CHANGE(r, wbr_index_query_box(index, boxes, &hits, &error));
    keep_hits(r, &hits, 1);
    CHANGE(r, wbr_index_query_radius(index, boxes, 9, &hits, &error));
    keep_hits(r, &hits, 1);
    CHANGE(r, wbr_index_query_ray(index, boxes, INFINITY, WBR_NONE, &hits, &error));
    keep_hits(r, &hits, 1);
    CHANGE(r, wbr_index_query_nearest(index, boxes, 100, &hits, &error));
    keep_hits(r, &hits, 1);
    CHANGE(r, wbr_index_query_box_batch(index, boxes, QUERIES, stride, &hits, &error));
    keep_hits(r, &hits, QUERIES);
    CHANGE(r, wbr_index_query_radius_batch(index, boxes, QUERIES / 2, stride, 1, &hits, &error));
    keep_hits(r, &hits, QUERIES / 2);
    CHANGE(r, wbr_index_query_ray_batch(index, boxes, QUERIES / 2, stride, 0.2f, 2, &hits, &error));
    keep_hits(r, &hits, QUERIES / 2);
    CHANGE(r, wbr_index_query_nearest_batch(index, boxes, QUERIES / 2, stride, 2, &hits, &error));
    keep_hits(r, &hits, QUERIES / 2);

    wbr_index *other;
    wbr_pairs pairs = {0};
    MAKE(r, other, wbr_index_create(r->context, NULL, &other, &error));
    CHANGE(r, wbr_index_build(other, boxes, QUERIES, 0, &error));
    CHANGE(r, wbr_index_pairs_between(other, index, &pairs, &error));
    keep_pairs(r, &pairs);
    wbr_index_destroy(other);
}

static void edit(run *r, const indexed *scene)
{
    for (uint32_t i = 0; i < EDITS; i++) {
        uint32_t handle;
        CHANGE(r, wbr_index_insert(scene->index, scene->boxes[i], &handle, &error));
        KEEP(r, &handle, 1);
        CHANGE(r, wbr_index_move(scene->index, i, scene->boxes[EDITS + i], &error));
        if (i % 2) CHANGE(r, wbr_index_remove(scene->index, handle, &error));
    }
}

static void use_index(run *r, wbr_index_kind kind, size_t count)
{
    indexed scene = {NULL, test_malloc(count * sizeof *scene.boxes), count};
    wbr_index_options options = wbr_index_options_default();
    options.kind = kind;
    MAKE(r, scene.index, wbr_index_create(r->context, &options, &scene.index, &error));
    wbr_pairs pairs = {0};
    scatter(&scene, 1);
    CHANGE(r, wbr_index_build(scene.index, scene.boxes[0], count, 0, &error));
    CHANGE(r, wbr_index_pairs(scene.index, &pairs, &error));
    keep_pairs(r, &pairs);
    scatter(&scene, 2);
    CHANGE(r, wbr_index_move_batch(scene.index, NULL, scene.boxes[0], count, 0, &error));
    edit(r, &scene);
    together(r, query, &scene);
    CHANGE(r, wbr_index_pairs(scene.index, &pairs, &error));
    keep_pairs(r, &pairs);
    wbr_index_destroy(scene.index);
    test_free(scene.boxes);
}

void index_small_job(run *r)
{
    for (wbr_index_kind kind = WBR_INDEX_AUTO; kind <= WBR_INDEX_SWEEP; kind++)
        use_index(r, kind, SMALL);
}

void index_large_job(run *r)
{
    use_index(r, WBR_INDEX_AUTO, LARGE);
}
