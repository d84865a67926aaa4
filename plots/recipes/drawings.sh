#!/bin/bash
# One drawing with filled shapes, three ways, for docs/drawings.md.
set -euo pipefail

"$PENWALK" plot plots/sources/hills.svg -o plots/hills-outlined.svg
"$PENWALK" plot plots/sources/hills.svg --remove-hidden -o plots/hills-hidden.svg
"$PENWALK" plot plots/sources/hills.svg --remove-hidden --hatch-spacing 0.9mm -o plots/hills-hatched.svg
