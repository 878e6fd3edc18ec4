// Callbacks for the Python package. Written in Python, each call would wait for the interpreter.
#include <wideberth/base.h>

#include <stdatomic.h>

// `flag` is the `user` of a context's options.
WBR_API void wbr_python_set_cancelled(void *flag, bool cancelled);
WBR_API bool wbr_python_is_cancelled(void *flag);

void wbr_python_set_cancelled(void *flag, bool cancelled)
{
    atomic_store((atomic_bool *)flag, cancelled);
}

bool wbr_python_is_cancelled(void *flag)
{
    return atomic_load_explicit((atomic_bool *)flag, memory_order_relaxed);
}
