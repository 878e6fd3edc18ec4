/// Reading a configuration: an XML file whose root is <PathPlanning>. Part of libwideberth_io.
///
/// A configuration is a list of settings for the options of the wideberth command, as text.
/// docs/configuration.md lists the elements.
#ifndef WIDEBERTH_CONFIG_H
#define WIDEBERTH_CONFIG_H

#include <wideberth/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Immutable. What it returns lives as long as it does.
typedef struct wbr_config wbr_config;

/// May grow.
typedef struct wbr_setting {
    const char *option;  ///< The option's name without its dashes: "cell" for <GridSize>.
    const char *value;   ///< As the option takes it; "true" or "false" for a switch.
    const char *element; ///< Where it came from.
    uint64_t line;
} wbr_setting;

/// Reads a file. Paths in it are made relative to its folder. An element or attribute that is
/// unknown, misplaced, empty or wrongly repeated is WBR_ERROR_FORMAT, and the message has its line.
WBR_API wbr_status wbr_config_read(wbr_context *context, const char *path, wbr_config **config,
                                   wbr_error *error);

WBR_API void wbr_config_destroy(wbr_config *config);

WBR_API size_t wbr_config_setting_count(const wbr_config *config);

/// Settings of one option are in the file's order.
WBR_API const wbr_setting *wbr_config_setting(const wbr_config *config, size_t index);

#ifdef __cplusplus
}
#endif

#endif
