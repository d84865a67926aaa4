//! Reads a file as one area, for a doodle to fill.

use anyhow::Result;
use penwalk_core::geom::Region;
use penwalk_core::problem::{Warning, WarningKind};

use super::Svg;
use crate::scene;

/// The silhouette of an SVG or SVGZ file, and the file's warnings.
pub fn read_shape(bytes: &[u8]) -> Result<(Region, Vec<Warning>)> {
    let Svg { scenes, mut warnings, .. } = Svg::parse(crate::unpack(bytes.to_vec())?, None, None)?;
    // A shape is refitted, so its true size does not matter.
    warnings.retain(|warning| warning.kind() != WarningKind::UnsureSize);
    Ok((scene::silhouette(&scenes[0])?, warnings))
}
