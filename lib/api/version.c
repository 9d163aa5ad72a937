#include "config.h"
#include "rngd.h"

const char *rngd_version(void)
{
    return PACKAGE_VERSION;
}
