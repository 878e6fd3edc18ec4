// The IFC class hierarchy.
#ifndef WBR_MODEL_CLASSES_H
#define WBR_MODEL_CLASSES_H

#include <wideberth/model.h>

// NULL for IfcProduct and for a name that is not one of its subtypes. Case does not matter.
const char *wbr_class_supertype(const char *class_name);

#endif
