// Looking a file over for what Assimp would miss: its unit, and damage that it reads in silence.
#ifndef WBR_IMPORT_ASSIMP_SURVEY_H
#define WBR_IMPORT_ASSIMP_SURVEY_H

#include "import/text/source.h"

// `unit` becomes the metres in the file's unit, or 0 when the survey finds none.
wbr_status wbr_assimp_survey(const source *source, const other_format *format, double *unit,
                             wbr_error *error);

wbr_status wbr_assimp_survey_dxf(const source *source, double *unit, wbr_error *error);

#endif
