#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl*): a feature macro
#endif

#include "cli/platform.h"

#include "cli/cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_bool interrupted;

bool cli_interrupted(void)
{
    return atomic_load_explicit(&interrupted, memory_order_relaxed);
}

#ifdef _WIN32

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

static BOOL WINAPI note_interrupt(DWORD event)
{
    return event == CTRL_C_EVENT && !atomic_exchange(&interrupted, true);
}

// The words last as long as the program does.
static void use_utf8_arguments(int *count, char ***words)
{
    int wide_count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **narrow = wide ? calloc((size_t)wide_count + 1, sizeof *narrow) : NULL;
    for (int i = 0; narrow && i < wide_count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        narrow[i] = malloc((size_t)size);
        if (!narrow[i]) exit(EXIT_BAD_INPUT);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, narrow[i], size, NULL, NULL);
    }
    if (narrow) *count = wide_count, *words = narrow;
    LocalFree(wide);
}

void cli_start_platform(int *count, char ***words)
{
    use_utf8_arguments(count, words);
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

// _isatty would take NUL for a terminal.
bool cli_has_terminal(void)
{
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    wchar_t wide[4096];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, COUNT_OF(wide))) return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool known = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known;
}

bool cli_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

double cli_seconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

#else

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void note_interrupt(int number)
{
    (void)number;
    atomic_store(&interrupted, true);
}

void cli_start_platform(int *count, char ***words)
{
    (void)count, (void)words;
    // A closed stream's number would go to the next file opened, and results into that file.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) exit(EXIT_BAD_INPUT);

    // A write that fails must come back as an error, to be reported like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    // A shell starts a background job with Ctrl-C ignored, and that must stay so.
    struct sigaction before, action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    if (sigaction(SIGINT, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGINT, &action, NULL);
}

bool cli_has_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool cli_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

double cli_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
