//! `penwalk devices`.

use anyhow::Result;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::{personal, summary};
use crate::device::{Placement, Profile, built_in_names};
use crate::drawing::Page;

/// List the plotters that penwalk knows, or print one's profile
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Print this profile in full, as a start for your own
    #[arg(value_name = "NAME|FILE")]
    name: Option<String>,
}

const EXAMPLES: &str = "Examples:
  penwalk devices
  penwalk devices grbl-servo";

pub(super) fn run(args: &Args, console: &Console) -> Result<()> {
    if let Some(name) = &args.name {
        let profile = personal::profile(name)?;
        console.say(profile.to_toml()?.trim_end());
        console.json(&json!(profile));
        return Ok(());
    }
    let (mut rows, mut devices) = (Vec::new(), Vec::new());
    let names: Vec<String> =
        built_in_names().map(str::to_owned).chain(personal::own_profile_names()).collect();
    for name in &names {
        let Ok(profile) =
            personal::profile(name).inspect_err(|error| console.warn(&format!("{error:#}")))
        else {
            continue;
        };
        let [width, height] = largest_reach(&profile);
        let (language, pens) = (profile.language.name(), profile.pen.count);
        rows.push((
            name.as_str(),
            format!(
                "{language:6}  {:>14}  {}",
                format!("{width:.0} × {height:.0} mm"),
                profile.description
            ),
        ));
        devices.push(json!({
            "name": name, "description": profile.description, "language": language, "pens": pens,
            "reach_mm": [summary::rounded(width), summary::rounded(height)], "unconfirmed": profile.unconfirmed,
        }));
    }
    console.say(&summary::table(&rows));
    console.json(&json!({ "devices": devices }));
    Ok(())
}

fn largest_reach(profile: &Profile) -> [f64; 2] {
    let pages = profile.bed.papers.iter().filter_map(|paper| paper.paper.parse().ok());
    let reaches = pages.chain([Page::A4]).map(|page| Placement::new(profile, page).reach);
    reaches.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap_or_default().size().to_array()
}
