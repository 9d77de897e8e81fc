#!/usr/bin/env bash
# The installed version, with the host's settings. Run it as the service's user.
set -euo pipefail
# shellcheck source=deploy/settings.sh
source "@ROOT@/opt/dicekeeper/settings.sh"
load_settings "@ROOT@/etc/dicekeeper/settings.env"

# With PostgreSQL too, backups then go to the service's folder.
export XDG_DATA_HOME="@ROOT@/var/lib" PYTHONUTF8=1
umask 077
exec "@ROOT@/opt/dicekeeper/current/bin/dicekeeper" "$@"
