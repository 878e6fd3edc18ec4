#include "ours.h"

#include "geom/vec.h"
#include "harness.h"

walker walker_at(double cell)
{
    return (walker){.cell = cell,
                    .height = 1.8,
                    .step = 0.2,
                    .slope_degrees = 8,
                    .radius = (int)ceil(0.2 / cell - 1e-6)};
}

our_side run_ours(const wbr_model *estate, const walker *walker, wbr_obstacles obstacles)
{
    wbr_site_options site = wbr_site_options_default();
    site.obstacles = obstacles;
    wbr_grid_options grid = wbr_grid_options_default();
    grid.cell = walker->cell;
    grid.step = walker->step;
    grid.slope = walker->slope_degrees * PI / 180;
    grid.gap = 0; // Recast bridges none

    // The true disc that is nearest to what Recast's chamfer distance takes away.
    double radius = (walker->radius + 0.3) * walker->cell;
    our_side ours;
    double start = bench_seconds();
    BENCH_OK(wbr_site_create(estate, &site, &ours.site, &error));
    BENCH_OK(wbr_grid_create(ours.site, &grid, &ours.grid, &error));
    BENCH_OK(wbr_grid_walkable_area(ours.grid, NULL, walker->height, radius, &ours.area, &error));
    ours.seconds = bench_seconds() - start;
    return ours;
}

void free_ours(const our_side *ours)
{
    wbr_grid_destroy(ours->grid);
    wbr_site_destroy(ours->site);
}

our_side best_of_ours(const wbr_model *estate, const walker *walker, wbr_obstacles obstacles,
                      int repeats)
{
    our_side best = {.seconds = INFINITY};
    for (int i = 0; i < repeats; i++) {
        our_side ours = run_ours(estate, walker, obstacles);
        free_ours(&ours);
        best.area = ours.area;
        best.seconds = min2(best.seconds, ours.seconds);
    }
    return best;
}
