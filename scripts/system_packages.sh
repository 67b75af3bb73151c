#!/bin/sh
# Installs the programs that some tests need, where that takes no password. Elsewhere it names them, and those tests skip.
set -eu

missing=""
for pair in java:default-jre-headless mvn:maven git:git chromium:chromium espeak-ng:espeak-ng npm:npm; do
    command -v "${pair%%:*}" >/dev/null || missing="$missing ${pair#*:}"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
else
    echo "Some tests need these packages (by their Debian names):$missing" >&2
fi
