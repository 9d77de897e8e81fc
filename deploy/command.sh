#!/usr/bin/env bash
# `dicekeeper` on the PATH. It runs as the service's user, so that root never owns a file of the database.
set -euo pipefail

as_service() {
    if ((EUID == 0)); then
        PATH=$PATH:/usr/sbin:/sbin runuser -u dicekeeper -- "$@"
    else
        sudo -u dicekeeper -- "$@"
    fi
}

# That user cannot read the host's home folder, where an uploaded file usually lands, and so gets a copy.
if [[ ${1-} =~ ^(import|restore|verify)$ && -f ${2-} && -r ${2-} ]] && ! as_service test -r "$(realpath -- "$2")"; then
    folder=$(as_service mktemp --directory)
    trap 'as_service rm -rf -- "$folder"' EXIT
    copy=$folder/${2##*/}
    as_service tee -- "$copy" <"$2" >/dev/null
    set -- "$1" "$copy" "${@:3}"
fi

as_service "@ROOT@/opt/dicekeeper/run" "$@"
