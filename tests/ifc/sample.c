#include "ifc/sample.h"

#include "base/writer.h"
#include "geom/vec.h"

#include <stdio.h>

static const char METRES_AND_DEGREES[] =
    "[IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)],[IFCCONVERSIONBASEDUNIT([IFCDIMENSIONALEXPONENTS(0,0,0,"
    "0,0,0,0)],.PLANEANGLEUNIT.,'DEGREE',[IFCMEASUREWITHUNIT(IFCPLANEANGLEMEASURE(0.0174532925199),"
    "[IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.)])])]";

typedef struct expander {
    writer file;
    int next_id;
} expander;

static const char *expand_reals(const char *text, writer *line)
{
    wbr_write_text(line, "(");
    while (*text != '}') {
        size_t length = strspn(text, "-0123456789.E");
        wbr_write_bytes(line, text, length ? length : 1);
        if (length && !memchr(text, '.', length)) wbr_write_text(line, ".");
        text += length ? length : 1;
    }
    wbr_write_text(line, ")");
    return text + 1;
}

// Writes up to the end of the text or of the bracket that it is in, and gives what follows.
static const char *expand(expander *e, const char *text, writer *line, bool nested)
{
    bool statement = false;
    while (*text && *text != ']') {
        if (*text == '{') {
            text = expand_reals(text + 1, line);
        } else if (*text == '[') {
            int id = e->next_id++;
            writer inner = {0};
            text = expand(e, text + 1, &inner, true) + 1;
            wbr_write_format(&e->file, "#%d=%.*s;\n", id, (int)inner.bytes.count, inner.bytes.data);
            wbr_writer_discard(&inner);
            if (nested || statement) wbr_write_format(line, "#%d", id);
        } else {
            statement = (statement || *text == '=') && *text != '\n';
            wbr_write_bytes(line, text++, 1);
        }
    }
    return text;
}

char *sample_text(sample s)
{
    expander e = {.next_id = 1000};
    writer data = {0}, rest = {0};
    wbr_write_format(
        &e.file,
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\n"
        "FILE_NAME('','',(''),(''),'','tests','');\nFILE_SCHEMA(('%s'));\nENDSEC;\nDATA;\n",
        s.schema ? s.schema : "IFC4");
    wbr_write_format(&data,
                     "#1=IFCPROJECT('1',$,'Test',$,$,$,$,(#2),[IFCUNITASSIGNMENT((%s))]);\n"
                     "#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5," AT(0, 0, 0) ",$);\n",
                     s.units ? s.units : METRES_AND_DEGREES);
    wbr_write_bytes(&data, s.data, strlen(s.data) + 1);
    expand(&e, data.bytes.data, &rest, false);
    wbr_write_bytes(&e.file, rest.bytes.data, rest.bytes.count);
    wbr_write_text(&e.file, "ENDSEC;\nEND-ISO-10303-21;\n");
    wbr_writer_discard(&data);
    wbr_writer_discard(&rest);
    wbr_buffer text;
    assert_ok(wbr_writer_finish(&e.file, &text, &error));
    if (s.name) {
        char path[128];
        snprintf(path, sizeof path, "%s.ifc", s.name);
        assert_ok(wbr_buffer_save(&text, path, &error));
    }
    return text.data;
}

wbr_status read_text(wbr_context *context, const char *text, const wbr_reader_options *options,
                     wbr_model **model, wbr_error *error)
{
    wbr_builder *builder;
    TRY(wbr_builder_create(context, &builder, error));
    wbr_status status =
        wbr_builder_read_bytes(builder, "sample.ifc", text, strlen(text), options, error);
    if (status == WBR_OK) status = wbr_builder_finish(builder, model, error);
    wbr_builder_destroy(builder);
    return status;
}

wbr_model *read_sample(sample s)
{
    char *text = sample_text(s);
    wbr_model *model = NULL;
    assert_ok(read_text(NULL, text, NULL, &model, &error));
    free(text);
    return model;
}

uint32_t index_of(const wbr_model *model, const char *id)
{
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++)
        if (strcmp(wbr_model_item(model, i)->id, id) == 0) return i;
    fail_msg("no item %s", id);
    abort();
}

const wbr_item *item_of(const wbr_model *model, const char *id)
{
    return wbr_model_item(model, index_of(model, id));
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool is_closed(const wbr_triangles *shape)
{
    size_t count = 3 * shape->triangle_count;
    uint64_t *edges = NEW(NULL, uint64_t, 2 * count);
    for (size_t i = 0; i < count; i++) {
        uint64_t a = shape->indices[i], b = shape->indices[i % 3 == 2 ? i - 2 : i + 1];
        edges[i] = a << 32 | b;
        edges[count + i] = b << 32 | a;
    }
    qsort(edges, count, sizeof *edges, ascending);
    qsort(edges + count, count, sizeof *edges, ascending);
    bool closed = memcmp(edges, edges + count, count * sizeof *edges) == 0;
    wbr_free(NULL, edges);
    return closed;
}

extent extent_of(const wbr_model *model, const char *id)
{
    const wbr_item *item = item_of(model, id);
    extent found = {.box = wbr_model_item_bounds(model, index_of(model, id))};
    for (const wbr_part *part = item->parts; part < item->parts + item->part_count; part++) {
        const wbr_triangles *shape = wbr_model_shape(model, part->shape);
        double volume = 0;
        for (size_t t = 0; t < shape->triangle_count; t++) {
            vec3 p[3];
            for (size_t k = 0; k < 3; k++) {
                const double *xyz = shape->vertices + 3 * (size_t)shape->indices[3 * t + k];
                p[k] = v3_sub(transform_point(&part->transform, (vec3){xyz[0], xyz[1], xyz[2]}),
                              found.box.min);
            }
            volume += v3_dot(p[0], v3_cross(p[1], p[2])) / 6;
            found.area += v3_length(v3_cross(v3_sub(p[1], p[0]), v3_sub(p[2], p[0]))) / 2;
        }
        found.volume += is_closed(shape) ? fabs(volume) : NAN;
    }
    return found;
}

static wbr_model *read_shape(const char *name, const char *items, const char *others,
                             const char *schema)
{
    writer data = {0};
    wbr_write_format(&data, PRODUCT(10, "BUILDINGELEMENTPROXY", HERE, BODY("%s")) "%s%c", items,
                     others ? others : "", 0);
    wbr_model *model =
        read_sample((sample){.name = name, .data = data.bytes.data, .schema = schema});
    wbr_writer_discard(&data);
    return model;
}

static bool check_shape(const shape_case *c, const char *schema)
{
    wbr_model *model = read_shape(c->name, c->items, c->others, schema);
    extent e = extent_of(model, "10");
    double slack = c->share > 0 ? 0.003 : 1e-5; // a curve may miss by the deflection on each axis
    bool right = !*item_of(model, "10")->skipped &&
                 (isnan(c->volume) ? isnan(e.volume)
                                   : fabs(e.volume - c->volume) <= (c->share + 1e-5) * c->volume) &&
                 v3_distance(e.box.min, c->box.min) <= slack &&
                 v3_distance(e.box.max, c->box.max) <= slack;
    if (!right)
        print_error("%s: volume %.6f, expected %.6f; from %.4f %.4f %.4f to %.4f %.4f %.4f %s\n",
                    c->name, e.volume, c->volume, e.box.min.x, e.box.min.y, e.box.min.z,
                    e.box.max.x, e.box.max.y, e.box.max.z, item_of(model, "10")->skipped);
    wbr_model_destroy(model);
    return right;
}

void check_shapes(const shape_case *cases, size_t count, const char *schema)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) wrong += !check_shape(&cases[i], schema);
    assert_int_equal(wrong, 0);
}

void check_unread(const unread_case *cases, size_t count, const char *schema)
{
    for (const unread_case *c = cases; c < cases + count; c++) {
        wbr_model *model = read_shape(c->name, c->items, c->others, schema);
        const char *reason = item_of(model, "10")->skipped;
        if (!strstr(reason, c->reason)) fail_msg("%s: the reason is \"%s\"", c->name, reason);
        wbr_bounds box = extent_of(model, "10").box, both = bounds_union(box, c->box);
        if (!v3_equal(both.min, box.min) || !v3_equal(both.max, box.max))
            fail_msg("%s: the stand-in is too small", c->name);
        wbr_model_destroy(model);
    }
}
