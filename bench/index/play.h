// Playing a scene through a broad phase. Each side plays the same frames, and the time is the mean
// over its best stretch of them, so that a frame which rebuilds a tree counts too.
#ifndef BENCH_INDEX_PLAY_H
#define BENCH_INDEX_PLAY_H

#include "peers.h"

typedef struct outcome {
    double seconds;
    double bytes;    // for each box, with the list of pairs
    size_t pairs;    // in the last frame
    uint64_t digest; // of the pairs of every frame, in any order
} outcome;

outcome play_once(const broad_phase *side, int variant, scene_shape shape, size_t count);

// The best of a second's plays, or one hiccup of the machine could span all of a fast side's
// frames.
outcome play(const broad_phase *side, int variant, scene_shape shape, size_t count);

// Both end the program, naming `name`, unless the two found the same pairs.
outcome agreeing(outcome outcome, const struct outcome *other, const char *name);
outcome faster(outcome a, outcome b, const char *name);

#endif
