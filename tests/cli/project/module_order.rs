//! Data flows one way: each module may use only the modules that are listed for it.

use super::assert_none;
use super::imports::{self, Source};

/// All of the library may use the first three. Test code is exempt.
const ORDER: &[(&str, &[&str])] = &[
    ("problem", &[]),
    ("cancel", &[]),
    ("parallel", &[]),
    ("files", &[]),
    ("geom", &[]),
    ("limits", &["geom"]),
    ("motion", &["geom"]),
    ("interpret", &["files", "geom"]),
    ("drawing", &["geom", "motion"]),
    ("raster", &[]),
    ("walker", &["geom", "drawing", "raster"]),
    ("photo", &["geom", "drawing", "raster", "walker"]),
    ("patterns", &["files", "geom", "drawing"]),
    ("fill", &["geom", "drawing", "walker"]),
    ("scene", &["geom", "limits", "drawing", "fill"]),
    ("import", &["files", "geom", "limits", "drawing", "scene", "interpret"]),
    ("optimizer", &["geom", "drawing", "motion"]),
    ("preview", &["geom", "drawing", "motion"]),
    ("player", &["preview"]),
    ("device", &["geom", "drawing", "motion"]),
    ("encode", &["geom", "motion", "device"]),
    ("driver", &["geom", "device", "encode"]),
    ("sim", &["geom", "interpret"]),
    ("export", &["files", "drawing", "motion", "device", "encode", "preview"]),
    ("rig", &["geom", "drawing", "import", "device", "driver", "sim"]),
    ("store", &["files", "drawing", "device", "driver"]),
    ("connection", &["device", "driver", "store"]),
    (
        "pipeline",
        &[
            "fill",
            "files",
            "geom",
            "limits",
            "motion",
            "interpret",
            "drawing",
            "raster",
            "walker",
            "photo",
            "patterns",
            "scene",
            "import",
            "optimizer",
            "preview",
            "device",
            "encode",
            "export",
            "store",
            "connection",
        ],
    ),
    (
        "session",
        &[
            "geom",
            "drawing",
            "device",
            "encode",
            "driver",
            "rig",
            "store",
            "connection",
            "pipeline",
        ],
    ),
    (
        "simulator",
        &["files", "geom", "drawing", "device", "export", "sim", "rig", "store", "pipeline"],
    ),
    (
        "simple",
        &[
            "geom",
            "motion",
            "drawing",
            "import",
            "optimizer",
            "device",
            "export",
            "store",
            "pipeline",
            "session",
        ],
    ),
    // A front end reaches the library as `penwalk`, like any other program.
    ("cli", &[]),
    ("studio", &[]),
];

fn may_use(module: &str, other: &str) -> bool {
    let allowed =
        |name| ORDER.iter().find(|(listed, _)| *listed == name).map(|(_, allowed)| allowed);
    let is_for_all =
        ["problem", "cancel", "parallel"].contains(&other) && !["cli", "studio"].contains(&module);
    module == other || is_for_all || allowed(module).is_some_and(|allowed| allowed.contains(&other))
}

fn faults(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for source in sources {
        let Some(module) = source.module.first() else { continue };
        let paths = source.imports.iter().map(|(_, path)| path).chain(&source.paths);
        let forbidden =
            paths.filter_map(|path| path.first()).filter(|other| !may_use(module, other));
        let file = source.file.display();
        faults.extend(forbidden.map(|other| format!("{file} may not use {other}")));
    }
    faults
}

#[test]
fn modules_keep_to_their_order() {
    assert_none(&faults(&imports::of_the_crate()));
}

#[test]
fn the_order_has_no_circle() {
    for (place, (module, allowed)) in ORDER.iter().enumerate() {
        let comes_earlier = |other| ORDER[..place].iter().any(|(earlier, _)| earlier == other);
        assert!(
            allowed.iter().all(comes_earlier),
            "{module} uses a module that is listed after it"
        );
    }
}

#[test]
fn a_forbidden_use_is_found_however_it_is_written() {
    for source in [
        "use crate::sim::Machine;",
        "use crate::{geom::{Point, Rect}, sim};",
        "use crate::{\n    drawing,\n    {sim::Machine as M},\n};",
        "use super::super::sim;",
        "use super::{rules, super::{geom, sim}};",
        "mod inner { use super::super::super::sim; }",
        "fn run() { println!(\"{}\", crate::sim::NAME); }",
        "#[cfg(test)] mod tests {} use crate::sim;",
        "#[cfg(not(test))] use crate::sim;",
    ] {
        let found = faults(&imports::of([("src/walker/field.rs", source)]));
        assert_eq!(found, ["src/walker/field.rs may not use sim"], "{source}");
    }
}

#[test]
fn tests_comments_and_strings_may_name_any_module() {
    let source = r#"
        //! See [`crate::cli`].
        use crate::{drawing, walker::sim};
        pub(crate) const TEXT: &str = "crate::sim";
        mod inner { use super::sim; }
        #[cfg(test)] mod rig;
        #[cfg(test)] mod tests { use crate::sim; }"#;
    assert_none(&faults(&imports::of([
        ("src/walker/mod.rs", source),
        ("src/walker/rig/faults.rs", "use crate::sim;"),
    ])));
}
