#include "import/text/platform.h"

static size_t character_length(int code_page, size_t left)
{
    return code_page == CODE_PAGE_GBK && left > 1 ? 2 : 1;
}

#ifdef _WIN32

#include <windows.h>

void *wbr_library_open(const char *path)
{
    return LoadLibraryExA(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

bool wbr_library_find(void *library, const char *name, void *function)
{
    FARPROC found = GetProcAddress(library, name);
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

char *wbr_convert_to_utf8(int code_page, const char *text, size_t length, char *out)
{
    while (length > 0) {
        size_t taken = character_length(code_page, length);
        wchar_t wide;
        if (MultiByteToWideChar((UINT)code_page, MB_ERR_INVALID_CHARS, text, (int)taken, &wide,
                                1) != 1)
            wide = 0xFFFD;
        out += WideCharToMultiByte(CP_UTF8, 0, &wide, 1, out, 3, NULL, NULL);
        text += taken;
        length -= taken;
    }
    return out;
}

#else

#include <dlfcn.h>
#include <iconv.h>
#include <stdio.h>

void *wbr_library_open(const char *path)
{
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

bool wbr_library_find(void *library, const char *name, void *function)
{
    void *found = dlsym(library, name);
    memcpy(function, (const void *)&found, sizeof found);
    return found != NULL;
}

char *wbr_convert_to_utf8(int code_page, const char *text, size_t length, char *out)
{
    static const char REPLACEMENT[3] = {'\xEF', '\xBF', '\xBD'};
    char set[24];
    if (code_page > CODE_PAGE_ISO_8859)
        snprintf(set, sizeof set, "ISO-8859-%d", code_page - CODE_PAGE_ISO_8859);
    else
        snprintf(set, sizeof set, "CP%d", code_page);
    iconv_t converter = iconv_open("UTF-8", set);
    bool known = (intptr_t)converter != -1;
    char *in = (char *)text;
    while (length > 0) {
        size_t room = 3 * length;
        if (known && iconv(converter, &in, &length, &out, &room) != (size_t)-1) break;
        memcpy(out, REPLACEMENT, sizeof REPLACEMENT);
        out += sizeof REPLACEMENT;
        size_t bad = character_length(code_page, length);
        in += bad;
        length -= bad;
    }
    if (known) iconv_close(converter);
    return out;
}

#endif
