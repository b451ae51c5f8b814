#!/bin/sh
# Add Rondelle, where it now lies, to this user's menu, and open .rondelle files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data"
cp -R "$here/share/." "$data"

entry=applications/rondelle.desktop
grep -v '^Exec=' "$here/share/$entry" >"$data/$entry"
printf 'Exec="%s/rondelle" %%F\n' "$here" >>"$data/$entry"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Rondelle is in your menu."
