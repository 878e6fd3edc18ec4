/// The clearance grid as pictures, as a map for robots, and as JSON. Part of libwideberth_io.
#ifndef WIDEBERTH_GRID_FILES_H
#define WIDEBERTH_GRID_FILES_H

#include <wideberth/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wbr_picture_options {
    size_t size;
    const char *caption; ///< A line under the title of an SVG, or NULL.

    /// Makes a PNG one pixel a column, clear where there is no floor, and without its key: for
    /// laying under a plan.
    bool bare;

    /// The colours tell how much headroom there is to spare over this height. With 0, the default,
    /// they stand for fixed heights.
    double height;
} wbr_picture_options;

static inline wbr_picture_options wbr_picture_options_default(void)
{
    wbr_picture_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

/// The map with +Y up, its rooms' names, a key and a scale. Darker colours are less headroom.
WBR_API wbr_status wbr_headroom_svg(const wbr_model *model, const wbr_headroom_map *map,
                                    const wbr_picture_options *options, wbr_buffer *svg,
                                    wbr_error *error);

/// The same colours, with a key in figures and no names.
WBR_API wbr_status wbr_headroom_png(wbr_context *context, const wbr_headroom_map *map,
                                    const wbr_picture_options *options, wbr_buffer *png,
                                    wbr_error *error);

/// The image of a ROS map, as binary PGM. Floor with `height` of headroom is free; other floor and
/// the floor's edges are occupied; where there is no floor it is unknown.
WBR_API wbr_status wbr_ros_map_image(wbr_context *context, const wbr_headroom_map *map,
                                     double height, wbr_buffer *pgm, wbr_error *error);

/// The YAML that Nav2's map server reads. `image` is the image's path from the YAML file's folder,
/// in UTF-8. The map's frame is the model's.
WBR_API wbr_status wbr_ros_map_yaml(wbr_context *context, const wbr_headroom_map *map,
                                    const char *image, wbr_buffer *yaml, wbr_error *error);

/// What wbr_grid_json is to tell.
typedef struct wbr_grid_report {
    size_t size;
    const wbr_grid_options *options; ///< That the grid was made with; NULL for the defaults.
    wbr_obstacles obstacles;         ///< That its site was made with.
    const wbr_vec3 *points;          ///< Their columns are listed. Heights are ignored.
    size_t point_count;
    const wbr_level *levels;
    size_t level_count;
    const wbr_bounds *region;   ///< That the levels were found in, or NULL.
    const char *const *written; ///< The paths of the maps.
    size_t written_count;
    double height, radius, walkable_area; ///< Left out when `height` is 0.
} wbr_grid_report;

static inline wbr_grid_report wbr_grid_report_default(void)
{
    wbr_grid_report report;
    memset(&report, 0, sizeof report);
    report.size = sizeof report;
    return report;
}

WBR_API wbr_status wbr_grid_json(wbr_grid *grid, const wbr_grid_report *report, wbr_buffer *json,
                                 wbr_error *error);

/// "floor", "ramp", "stair", "terrain", "lift" or "assumed".
WBR_API const char *wbr_floor_kind_name(wbr_floor_kind kind);

#ifdef __cplusplus
}
#endif

#endif
