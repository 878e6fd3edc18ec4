// The XML files of a BCF 2.1 topic.
#ifndef WBR_REPORT_BCF_TOPIC_H
#define WBR_REPORT_BCF_TOPIC_H

#include "base/writer.h"

#include <wideberth/clash.h>

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

typedef struct bcf_guid {
    char text[37];
} bcf_guid;

typedef struct bcf_topic {
    const wbr_clash *clash;
    const char *group, *author, *date;
} bcf_topic;

// It comes from the clash's id, so a tracker takes next week's topic for the same one.
bcf_guid wbr_bcf_topic_guid(const wbr_clash *clash);

void wbr_bcf_write_markup(writer *out, const bcf_topic *topic);
void wbr_bcf_write_viewpoint(writer *out, const wbr_clash *clash);

#endif
