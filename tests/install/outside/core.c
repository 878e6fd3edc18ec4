// Uses the core alone. It is C and C++ at once.
#include <wideberth/index.h>

int main(void)
{
    const float boxes[3][6] = {{0, 0, 0, 1, 1, 1}, {5, 5, 5, 6, 6, 6}, {1, 1, 1, 2, 2, 2}};
    wbr_index *index = NULL;
    wbr_pairs pairs = {NULL, 0, 0, NULL};
    bool right = wbr_index_create(NULL, NULL, &index, NULL) == WBR_OK &&
                 wbr_index_build(index, boxes[0], 3, 0, NULL) == WBR_OK &&
                 wbr_index_pairs(index, &pairs, NULL) == WBR_OK && pairs.count == 1 &&
                 pairs.data[0].a == 0 && pairs.data[0].b == 2;
    wbr_pairs_free(&pairs);
    wbr_index_destroy(index);
    return right ? 0 : 1;
}
