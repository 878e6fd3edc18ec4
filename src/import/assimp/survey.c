#include "import/assimp/survey.h"

#include "base/memory.h"
#include "import/number.h"
#include "import/scan.h"

#include <expat.h>

// Assimp allocates for the counts in the header, and then takes whatever lines there are.
static wbr_status survey_off(const source *source, wbr_error *error)
{
    scanner scan = {source->text, 1};
    text_span word = wbr_scan_any_word(&scan);
    if (*word.text > '9') word = wbr_scan_any_word(&scan); // past the keyword
    int64_t vertices, faces, lines = 0;
    if (!wbr_parse_integer(word.text, &vertices) ||
        !wbr_parse_integer(wbr_scan_any_word(&scan).text, &faces) || vertices < 0 || faces < 0)
        return FAIL(error, WBR_ERROR_FORMAT, "line %zu: expected the counts of vertices and faces",
                    scan.line);
    while (wbr_scan_next_line(&scan)) lines += wbr_scan_word(&scan).length > 0;
    if (vertices <= lines && faces <= lines - vertices) return WBR_OK;
    return FAIL(error, WBR_ERROR_FORMAT,
                "its header counts %lld vertices and %lld faces, but %lld lines follow: it is cut "
                "short",
                (long long)vertices, (long long)faces, (long long)lines);
}

// Entities with a surface that Assimp passes over.
static bool is_unread_entity(text_span name)
{
    static const char *const NAMES[] = {"3dsolid",      "body",          "region",
                                        "mesh",         "surface",       "extrudedsurface",
                                        "planesurface", "loftedsurface", "revolvedsurface",
                                        "sweptsurface", "nurbsurface"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (span_is(name, NAMES[i])) return true;
    return false;
}

// DXF is pairs of lines: a code, and its value.
static wbr_status survey_dxf(const source *source, double *unit, wbr_error *error)
{
    static const double INSUNITS[] = {0, 0.0254, 0.3048, 1609.344, 0.001, 0.01, 1, 1000};
    if (wbr_begins_with(source->text, "autocad binary"))
        return FAIL(error, WBR_ERROR_UNSUPPORTED, "binary DXF is not supported; save it as text");
    scanner scan = {source->text, 1};
    text_span before = {0};
    do {
        text_span code = wbr_scan_rest(&scan);
        wbr_scan_next_line(&scan);
        text_span value = {scan.at, strcspn(scan.at, "\r\n")};
        int64_t number;
        if (span_is(before, "$insunits") &&
            wbr_parse_integer(value.text + strspn(value.text, " "), &number) &&
            (uint64_t)number < COUNT_OF(INSUNITS))
            *unit = INSUNITS[number];
        if (span_is(code, "0") && wbr_begins_with(value.text, "eof")) return WBR_OK;
        if (span_is(code, "0") && is_unread_entity(value))
            return FAIL(error, WBR_ERROR_UNSUPPORTED,
                        "line %zu: %.*s entities are not supported; export it as FBX or IFC",
                        scan.line, (int)value.length, value.text);
        before = value;
    } while (wbr_scan_next_line(&scan));
    return FAIL(error, WBR_ERROR_FORMAT, "line %zu: the file is cut short: it has no EOF",
                scan.line);
}

// Assimp never gets past anything but a number in a mesh's list of indices.
static wbr_status survey_collada(const source *source, wbr_error *error)
{
    bool in_mesh = false;
    for (const char *at = source->text; (at = strchr(at, '<')); at++) {
        if (wbr_begins_with(at, "<mesh")) in_mesh = true;
        if (wbr_begins_with(at, "</mesh")) in_mesh = false;
        if (!in_mesh || !wbr_begins_with(at, "<p>")) continue;
        const char *end = at + 3 + strspn(at + 3, "0123456789+- \t\r\n");
        if (*end == '<' || *end == '&') continue;
        scanner scan = {source->text, 1};
        for (scanner next = scan; wbr_scan_next_line(&next) && next.at <= end;) scan = next;
        scan.at = end;
        return wbr_scan_expected(scan, "an index", error);
    }
    return WBR_OK;
}

typedef struct root_unit {
    XML_Parser parser;
    double metres;
} root_unit;

static void XMLCALL take_root(void *data, const XML_Char *name, const XML_Char **attributes)
{
    static const struct {
        const char *name;
        double metres;
    } UNITS[] = {{"micron", 1e-6}, {"millimeter", 0.001}, {"centimeter", 0.01},
                 {"inch", 0.0254}, {"foot", 0.3048},      {"meter", 1}};
    (void)name;
    root_unit *root = data;
    const char *stated = "millimeter";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "unit") == 0) stated = attributes[1];
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (strcmp(stated, UNITS[i].name) == 0) root->metres = UNITS[i].metres;
    XML_StopParser(root->parser, XML_FALSE);
}

// The unit is on the root element of the archive's model.
static wbr_status survey_3mf(const source *source, double *unit, wbr_error *error)
{
    enum { HEAD = 1 << 16 };
    wbr_buffer model;
    TRY(wbr_unzip(source, ".model", &model, error));
    root_unit root = {XML_ParserCreate(NULL), 0};
    if (root.parser) {
        XML_SetUserData(root.parser, &root);
        XML_SetStartElementHandler(root.parser, take_root);
        XML_Parse(root.parser, model.data, model.length < HEAD ? (int)model.length : HEAD,
                  XML_FALSE);
        XML_ParserFree(root.parser);
    }
    wbr_buffer_free(&model);
    if (!root.parser) return OUT_OF_MEMORY(error);
    *unit = root.metres;
    return *unit > 0 ? WBR_OK : FAIL(error, WBR_ERROR_FORMAT, "its model states no unit of 3MF");
}

wbr_status wbr_assimp_survey(const source *source, const other_format *format, double *unit,
                             wbr_error *error)
{
    *unit = 0;
    if (strcmp(format->name, "OFF") == 0) return survey_off(source, error);
    if (strcmp(format->extension, ".dae") == 0) return survey_collada(source, error);
    if (strcmp(format->name, "DXF") == 0) return survey_dxf(source, unit, error);
    return strcmp(format->name, "3MF") == 0 ? survey_3mf(source, unit, error) : WBR_OK;
}
