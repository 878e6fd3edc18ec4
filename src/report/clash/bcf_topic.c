#include "report/clash/bcf_topic.h"

#include "geom/vec.h"
#include "report/clash/clash_list.h"
#include "report/text/xml_text.h"

#include <xxhash.h>

enum { TOPIC_SEED = 1, VIEWPOINT_SEED = 2 };

// A UUID of version 8 (RFC 9562), whose other bits are free to be a hash.
static bcf_guid guid_of(const char *id, uint64_t seed)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits_withSeed(id, strlen(id), seed));
    hash.digest[6] = 0x80 | (hash.digest[6] & 0x0F);
    hash.digest[8] = 0x80 | (hash.digest[8] & 0x3F);
    bcf_guid guid = {"00000000-0000-0000-0000-000000000000"};
    for (int digit = 0, at = 0; digit < 32; digit++, at++) {
        at += guid.text[at] == '-';
        guid.text[at] = "0123456789abcdef"[hash.digest[digit / 2] >> (digit % 2 ? 0 : 4) & 15];
    }
    return guid;
}

bcf_guid wbr_bcf_topic_guid(const wbr_clash *clash)
{
    return guid_of(clash->id, TOPIC_SEED);
}

static void write_tag(writer *out, const char *tag, const char *text)
{
    wbr_write_format(out, "<%s>", tag);
    wbr_write_xml_text(out, text);
    wbr_write_format(out, "</%s>\n", tag);
}

static void write_header(writer *out, const wbr_clash *clash)
{
    const char *files[] = {clash->a->file, clash->b->file};
    if (!*files[0] || !*files[1]) return;
    wbr_write_text(out, "<Header>\n");
    for (int i = 0; i < (strcmp(files[0], files[1]) == 0 ? 1 : 2); i++) {
        // Folders mean nothing to whoever gets the archive.
        const char *name = files[i] + strlen(files[i]);
        while (name > files[i] && !strchr("/\\", name[-1])) name--;
        wbr_write_text(out, "<File isExternal=\"true\">\n");
        write_tag(out, "Filename", name);
        wbr_write_text(out, "</File>\n");
    }
    wbr_write_text(out, "</Header>\n");
}

static void write_title(writer *out, const wbr_clash *clash)
{
    wbr_write_text(out, "<Title>");
    wbr_write_xml_text(out, *clash->a->name ? clash->a->name : clash->a->id);
    wbr_write_text(out, " / ");
    wbr_write_xml_text(out, *clash->b->name ? clash->b->name : clash->b->id);
    wbr_write_text(out, "</Title>\n");
}

static void write_description(writer *out, const wbr_clash *clash)
{
    bool is_gap = clash->kind == WBR_CLASH_CLEARANCE;
    wbr_write_text(out, "<Description>Clash ");
    wbr_write_xml_text(out, clash->id);
    wbr_write_format(out, ": %s, ", wbr_clash_kind_name(clash->kind));
    wbr_write_decimal(out, 1000 * (is_gap ? clash->distance : clash->depth), 0);
    wbr_write_text(out, is_gap ? " mm apart." : " mm deep.");
    if (clash->flags & WBR_CLASH_CROSSING) wbr_write_text(out, " They pass through each other.");
    if (clash->flags & WBR_CLASH_ESTIMATE) wbr_write_text(out, " This is an estimate.");
    if (clash->flags & WBR_CLASH_UNCHECKED)
        wbr_write_text(out, " It could not be checked this time.");
    for (int i = 0; i < 2; i++) {
        const wbr_clash_element *element = i ? clash->b : clash->a;
        const char *words[] = {element->class_name, element->id, element->storey};
        wbr_write_text(out, i ? "\nB:" : "\nA:");
        for (size_t k = 0; k < COUNT_OF(words); k++) {
            wbr_write_text(out, *words[k] ? " " : "");
            wbr_write_xml_text(out, words[k]);
        }
    }
    wbr_write_text(out, *clash->rule ? "\nRule: " : "");
    wbr_write_xml_text(out, clash->rule);
    wbr_write_text(out, "</Description>\n");
}

static void write_comment(writer *out, const bcf_topic *topic)
{
    const char *comment = topic->clash->comment;
    if (!*comment) return;
    wbr_write_format(out, "<Comment Guid=\"%s\">\n",
                     guid_of(topic->clash->id, XXH3_64bits(comment, strlen(comment))).text);
    write_tag(out, "Date", topic->date);
    write_tag(out, "Author", topic->author);
    write_tag(out, "Comment", comment);
    wbr_write_text(out, "</Comment>\n");
}

void wbr_bcf_write_markup(writer *out, const bcf_topic *topic)
{
    const wbr_clash *clash = topic->clash;
    bool closed = clash->status == WBR_CLASH_APPROVED || clash->status == WBR_CLASH_RESOLVED;
    wbr_write_text(out, XML_DECLARATION "<Markup>\n");
    write_header(out, clash);
    wbr_write_format(out, "<Topic Guid=\"%s\" TopicType=\"Clash\" TopicStatus=\"%s\">\n",
                     wbr_bcf_topic_guid(clash).text, closed ? "Closed" : "Open");
    write_title(out, clash);
    write_tag(out, "Labels", wbr_clash_kind_name(clash->kind));
    write_tag(out, "Labels", wbr_clash_status_name(clash->status));
    if (*topic->group) write_tag(out, "Labels", topic->group);
    write_tag(out, "CreationDate", topic->date);
    write_tag(out, "CreationAuthor", topic->author);
    write_description(out, clash);
    wbr_write_text(out, "</Topic>\n");
    write_comment(out, topic);
    wbr_write_format(out,
                     "<Viewpoints Guid=\"%s\">\n<Viewpoint>viewpoint.bcfv</Viewpoint>\n"
                     "</Viewpoints>\n</Markup>\n",
                     guid_of(clash->id, VIEWPOINT_SEED).text);
}

static void write_component(writer *out, const wbr_clash_element *element)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
    if (strlen(element->id) == 22 && strspn(element->id, digits) == 22) {
        wbr_write_format(out, "<Component IfcGuid=\"%s\"/>\n", element->id);
        return;
    }
    wbr_write_text(out, "<Component>\n");
    write_tag(out, "AuthoringToolId", element->id);
    wbr_write_text(out, "</Component>\n");
}

static void write_both(writer *out, const char *tag, const wbr_clash *clash)
{
    wbr_write_format(out, "<%s>\n", tag);
    write_component(out, clash->a);
    write_component(out, clash->b);
    wbr_write_format(out, "</%s>\n", tag);
}

static void write_vector(writer *out, const char *tag, vec3 vector, int decimals)
{
    wbr_write_format(out, "<%s>", tag);
    for (int axis = 0; axis < 3; axis++) {
        wbr_write_format(out, "<%c>", 'X' + axis);
        wbr_write_decimal(out, v3_axis(vector, axis), decimals);
        wbr_write_format(out, "</%c>", 'X' + axis);
    }
    wbr_write_format(out, "</%s>\n", tag);
}

// From above and askew, so that the camera is not in the plane of a wall or a floor.
static void write_camera(writer *out, const wbr_clash *clash)
{
    vec3 direction = v3_unit((vec3){-3, 4, -3});
    vec3 up = v3_unit(v3_cross(v3_cross(direction, (vec3){0, 0, 1}), direction));
    double distance = 3 + 4 * (clash->depth + clash->distance);
    wbr_write_text(out, "<PerspectiveCamera>\n");
    write_vector(out, "CameraViewPoint", v3_sub(clash->at, v3_scale(direction, distance)),
                 CLASH_DECIMALS);
    write_vector(out, "CameraDirection", direction, 9);
    write_vector(out, "CameraUpVector", up, 9);
    wbr_write_text(out, "<FieldOfView>60</FieldOfView>\n</PerspectiveCamera>\n");
}

// All else is hidden, since a clash is mostly behind something.
void wbr_bcf_write_viewpoint(writer *out, const wbr_clash *clash)
{
    wbr_write_format(out, XML_DECLARATION "<VisualizationInfo Guid=\"%s\">\n<Components>\n",
                     guid_of(clash->id, VIEWPOINT_SEED).text);
    write_both(out, "Selection", clash);
    wbr_write_text(out, "<Visibility DefaultVisibility=\"false\">\n");
    write_both(out, "Exceptions", clash);
    wbr_write_text(out, "</Visibility>\n<Coloring>\n<Color Color=\"D55E00\">\n");
    write_component(out, clash->a);
    wbr_write_text(out, "</Color>\n<Color Color=\"0072B2\">\n");
    write_component(out, clash->b);
    wbr_write_text(out, "</Color>\n</Coloring>\n</Components>\n");
    write_camera(out, clash);
    wbr_write_text(out, "</VisualizationInfo>\n");
}
