// Linked into the static binary by scripts/link-hot-first.
//
// Even a static glibc loads the modules that the machine's /etc/nsswitch.conf names, and some,
// such as myhostname, then crash it. This keeps it to the sources that are built in.
#include <nss.h>

__attribute__((constructor)) static void use_built_in_lookups(void) {
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("passwd", "files");
}
