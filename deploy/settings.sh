# shellcheck shell=bash
# The one reader of the settings file, for the service, the command and the installer alike.

# Exports each NAME=value. A value is never expanded, so a password may hold any character.
# It forgives what editors add: a byte order mark, other line ends, spaces, quotes and a comment.
load_settings() {
    local text line name value number=0 LC_ALL=C
    local setting='^[[:space:]]*(export[[:space:]]+)?([A-Za-z_][A-Za-z0-9_]*)[[:space:]]*=(.*)$'
    local quoted="^(\"([^\"]*)\"|'([^']*)')[[:space:]]*(#.*)?$"
    text=$(<"$1") || return 2
    text=${text//$'\r\n'/$'\n'}
    while IFS= read -r line; do
        number=$((number + 1))
        line=${line#$'\xef\xbb\xbf'}
        line=${line//$'\xc2\xa0'/ }
        [[ $line =~ ^[[:space:]]*(#|$) ]] && continue
        if [[ ! $line =~ $setting ]]; then
            echo "$1:$number: здесь нужно ИМЯ=значение / NAME=value is expected here" >&2
            return 2
        fi
        name=${BASH_REMATCH[2]} value=${BASH_REMATCH[3]}
        if [[ $(trimmed "$value") =~ $quoted ]]; then
            value=${BASH_REMATCH[2]}${BASH_REMATCH[3]}
        else
            value=$(trimmed "${value%%[[:space:]]#*}")
        fi
        export "$name=$value"
    done <<<"${text//$'\r'/$'\n'}"
}

trimmed() {
    local text=${1#"${1%%[![:space:]]*}"}
    printf '%s' "${text%"${text##*[![:space:]]}"}"
}
