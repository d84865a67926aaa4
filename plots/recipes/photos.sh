#!/usr/bin/env bash
# The photographs in docs/gallery.md, which gives the same commands and the credits.
# It needs Pillow, since the previews take up to 6 MB each as PNG.
set -euo pipefail

# Takes SOURCE or SOURCE:RESULT, and then flags.
photo() {
  "$PENWALK" photo "plots/sources/${1%:*}.jpg" --seed 1 --margin 6 "${@:2}" -o - --format png | python3 -c '
import sys
from PIL import Image
picture = Image.open(sys.stdin.buffer)
picture.thumbnail((1400, 1100), Image.Resampling.LANCZOS)
picture.save(sys.argv[1], quality=75, optimize=True)' "plots/${1#*:}.jpg"
}

photo cat --pens cmyk --contrast 1.15 --saturation 1.1 --local-contrast 1.4 --paper 254x174
photo astronaut --pens '#b07848,#201810' --trim 20,1,32,47 --brightness 0.9 --local-contrast 1.3 --paper 178x192
photo coffee --brightness 0.95 --paper 254x174
photo rocket --pens white,orange,#4878d0 --brightness 1.15 --local-contrast 1.5 --paper 254x174
photo astronaut:engraved --style engrave --trim 22,2,33,42 --paper 192x236
photo cat:sketched --style sketch --paper 254x174
photo coffee:stippled --style stipple --paper 254x174
photo astronaut:styles --style all --trim 22,2,33,42 --paper 280x250 --keep-page --device axidraw-a3 --quickest
