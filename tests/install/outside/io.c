// Reads the building that it is given, and looks for its doors.
#include <wideberth/read.h>
#include <wideberth/site.h>

int main(int count, char **words)
{
    wbr_model *model = NULL;
    wbr_site *site = NULL;
    const char *path = words[count - 1];
    bool right = wbr_model_read(NULL, &path, 1, NULL, &model, NULL) == WBR_OK &&
                 wbr_site_create(model, NULL, &site, NULL) == WBR_OK &&
                 wbr_site_door_count(site) > 0;
    wbr_site_destroy(site);
    wbr_model_destroy(model);
    return right ? 0 : 1;
}
