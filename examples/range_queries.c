// Monsters roam a 2D map. Each frame the game asks which are on screen, which a blast catches,
// which is nearest to the player, and which a shot hits.
#include <wideberth/index.h>

#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 100, MONSTERS = ROWS * ROWS, FRAMES = 5 };

typedef struct monster {
    float box[4]; // x0, y0, x1, y1
    float speed[2];
} monster;

static wbr_error error;

static void check(wbr_status status)
{
    if (status == WBR_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void look_around(const wbr_index *index, float x, float y, wbr_hits *hits)
{
    const float player[2] = {x, y}, screen[4] = {x - 16, y - 9, x + 16, y + 9};
    check(wbr_index_query_box(index, screen, hits, &error));
    printf("%zu on screen, ", hits->count);

    check(wbr_index_query_radius(index, player, 5, hits, &error));
    printf("%zu in the blast, ", hits->count);

    check(wbr_index_query_nearest(index, player, 1, hits, &error));
    printf("monster %u is %.2f away, ", hits->handles[0], hits->distances[0]);

    const float shot[4] = {x, y, 0.6F, 0.8F};
    check(wbr_index_query_ray(index, shot, 30, 1, hits, &error));
    if (hits->count > 0)
        printf("the shot hits monster %u\n", hits->handles[0]);
    else
        printf("the shot misses\n");
}

int main(void)
{
    static monster monsters[MONSTERS];
    for (int i = 0; i < MONSTERS; i++) {
        int row = i / ROWS, column = i % ROWS;
        float x = 3.0F * column, y = 3.0F * row;
        monsters[i] = (monster){{x, y, x + 1, y + 1}, {0.1F * (i % 7 - 3), 0.1F * (i % 3 - 1)}};
    }

    wbr_index_options options = wbr_index_options_default();
    options.dimensions = 2;
    wbr_index *index;
    check(wbr_index_create(NULL, &options, &index, &error));
    // The stride lets the index read boxes out of the game's own structs. Monster i gets handle i.
    check(wbr_index_build(index, monsters[0].box, MONSTERS, sizeof(monster), &error));

    wbr_hits hits = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < MONSTERS; i++)
            for (int k = 0; k < 4; k++) monsters[i].box[k] += monsters[i].speed[k % 2];
        check(
            wbr_index_move_batch(index, NULL, monsters[0].box, MONSTERS, sizeof(monster), &error));
        look_around(index, 152.0F + frame, 152, &hits);
    }
    wbr_hits_free(&hits);
    wbr_index_destroy(index);
    return 0;
}
