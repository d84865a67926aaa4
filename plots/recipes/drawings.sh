#!/bin/bash
# One drawing with filled shapes, three ways, for docs/drawings.md.
set -euo pipefail

"$PENWALK" plot plots/sources/hills.svg -o plots/hills-outlined.svg
"$PENWALK" plot plots/sources/hills.svg --remove-hidden -o plots/hills-hidden.svg
"$PENWALK" plot plots/sources/hills.svg --remove-hidden --hatch-spacing 0.9mm -o plots/hills-hatched.svg

# For docs/fills.md and docs/lettering.md.
for kind in hatch cross concentric doodle; do
  "$PENWALK" plot plots/sources/harbor.svg --fill "$kind" --pens 'black,#d02020,#1848c0' -o "plots/harbor-$kind.png"
done
"$PENWALK" plot plots/sources/fonts.svg --pen-width 0.25mm -o plots/fonts.png

# For docs/plans.md and docs/tracing.md.
"$PENWALK" plot plots/sources/plan.dxf --scale 1:50 --paper 196x154 -o plots/plan.png
"$PENWALK" trace plots/sources/scan.jpg --paper 105x105 --margin 0 -o plots/traced.png
