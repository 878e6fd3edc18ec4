// Messages and results. Text from files and users never reaches a terminal as it came.
#include "cli/session.h"

#include <errno.h>
#include <stdarg.h>

enum { MESSAGE_SIZE = sizeof((wbr_error *)0)->message, ESCAPE_SIZE = 4, SKIPPED_SHOWN = 10 };

// The bytes in the character at `text`. 0 when it is broken UTF-8, a control character, or a mark
// that turns the direction of the line round.
static size_t printable_length(const unsigned char *text)
{
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7F;
    size_t length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    if (text[0] < 0xC2 || text[0] > 0xF4) return 0;
    uint32_t code = text[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3Fu);
    }
    static const uint32_t LEAST[] = {0, 0, 0xA0, 0x800, 0x10000};
    bool broken = code < LEAST[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF);
    bool steers = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return broken || steers ? 0 : length;
}

// `safe` has room for ESCAPE_SIZE bytes for each of `text`, and a zero.
static void spell_out(const char *text, char *safe)
{
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (length == 0)
            snprintf(safe, ESCAPE_SIZE + 1, "\\x%02X", (unsigned char)*text);
        else
            memcpy(safe, text, length);
        safe += length ? length : ESCAPE_SIZE;
        text += length ? length : 1;
    }
    *safe = 0;
}

const char *cli_text(cli *cli, const char *text)
{
    char *safe = cli_allocate(cli, strlen(text) + 1, ESCAPE_SIZE, NULL);
    if (!safe) return "(out of memory)";
    spell_out(text, safe);
    return safe;
}

const char *cli_label(cli *cli, const wbr_item *item)
{
    const char *name = *item->name ? item->name : *item->id ? item->id : "unnamed";
    const char *id = strcmp(item->id, name) != 0 ? item->id : "";
    if (!*item->class_name && !*id) return cli_text(cli, name);
    size_t size = strlen(name) + strlen(item->class_name) + strlen(id) + sizeof " ( )";
    char *label = cli_allocate(cli, size, 1, NULL);
    if (!label) return cli_text(cli, name);
    snprintf(label, size, "%s (%s%s%s)", name, item->class_name,
             *item->class_name && *id ? " " : "", id);
    return cli_text(cli, label);
}

static void format_message(char *message, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void format_message(char *message, const char *format, va_list arguments)
{
    if (vsnprintf(message, MESSAGE_SIZE, format, arguments) >= MESSAGE_SIZE)
        memcpy(message + MESSAGE_SIZE - sizeof "...", "...", sizeof "...");
}

void cli_set_error(wbr_error *error, const char *format, ...)
{
    if (!error) return;
    // Through a copy, so that the old message can be one of the arguments.
    wbr_error fresh = {.status = WBR_ERROR_ARGUMENT};
    va_list arguments;
    va_start(arguments, format);
    format_message(fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

static void print_message(const char *prefix, const char *message)
{
    char safe[MESSAGE_SIZE * ESCAPE_SIZE];
    spell_out(message, safe);
    cli_erase_progress();
    fprintf(stderr, "%s%s\n", prefix, safe);
}

void cli_print_error(const char *message)
{
    print_message("wideberth: ", message);
}

void cli_warn(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    print_message("warning: ", message);
}

void cli_detail(const cli *cli, const char *format, ...)
{
    if (!cli->verbose) return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    print_message("", message);
}

wbr_status cli_print(wbr_buffer *buffer, wbr_error *error)
{
    wbr_status status = WBR_OK;
    cli_erase_progress();
    if (buffer->length && fwrite(buffer->data, 1, buffer->length, stdout) != buffer->length)
        status = REFUSE(error, "cannot write to standard output: %s", strerror(errno));
    wbr_buffer_free(buffer);
    return status;
}

void cli_print_skipped(cli *cli, const wbr_model *model)
{
    size_t count = 0, shown = 0;
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++)
        count += *wbr_model_item(model, i)->skipped != 0;
    if (count == 0) return;
    printf("Skipped: %zu element%s could not be read\n", count, cli_plural(count));
    for (uint32_t i = 0; shown < count && (cli->verbose || shown < SKIPPED_SHOWN); i++) {
        const wbr_item *item = wbr_model_item(model, i);
        if (!*item->skipped) continue;
        printf("  %s: %s%s\n", cli_label(cli, item), cli_text(cli, item->skipped),
               item->part_count ? "; a box stands in" : "");
        shown++;
    }
    if (shown < count) printf("  and %zu more; --verbose lists them all\n", count - shown);
}
