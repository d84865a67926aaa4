//! Runs the binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::picture::Picture;

/// An empty working folder, with its own personal defaults and journals.
pub(crate) struct Desk(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn picture(&self, name: &str) -> Picture<3> {
        Picture::decode(fs::read(self.path(name)).unwrap())
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        self.command_with(env!("CARGO_BIN_EXE_penwalk").into(), args)
    }

    pub(crate) fn command_with(&self, program: PathBuf, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path());
        command
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env("XDG_STATE_HOME", self.path(".state"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run_with_input(&self, args: &[&str], input: &[u8]) -> Ran {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A command may rightly finish without reading everything.
            scope.spawn(move || stdin.write_all(input).ok());
            Ran::from(child.wait_with_output().unwrap())
        })
    }

    pub(crate) fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, args: &[&str]) -> Ran {
        let ran = self.run(args);
        assert_eq!(ran.code, Some(0), "{args:?}: {}", ran.stderr);
        ran
    }

    /// Runs a command that must succeed, with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[args, &["--json"]].concat()).stdout).unwrap()
    }

    /// Runs a command that must end with `code` and a message that holds every one of `words`.
    #[track_caller]
    pub(crate) fn fails(&self, args: &[&str], code: i32, words: &[&str]) -> Ran {
        let ran = self.run(args);
        assert_eq!(ran.code, Some(code), "{args:?}: {}", ran.stderr);
        for word in words {
            assert!(ran.stderr.contains(word), "{args:?}: no {word:?} in {}", ran.stderr);
        }
        ran
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

/// The full path of a file under `tests/data`.
pub(crate) fn data(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name).display().to_string()
}

/// Whether an outside program runs with these arguments. If not, the skip is announced; in CI it fails.
pub(crate) fn can_run(program: &str, args: &[&str]) -> bool {
    let works = Command::new(program)
        .args(args)
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|output| args.is_empty() || output.status.success());
    if !works {
        assert!(
            std::env::var_os("CI").is_none(),
            "CI needs `{program} {}` to work",
            args.join(" ")
        );
        // The test harness would hide `eprintln!`.
        let notice = format!("skipping a test: it needs `{program} {}` to work\n", args.join(" "));
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    works
}

/// The strokes of an SVG file that penwalk wrote, in millimeters.
pub(crate) fn svg_strokes(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let paths = svg.split("<path d=\"M").skip(1).map(|rest| rest.split('"').next().unwrap());
    let point = |text: &str| {
        let (x, y) = text.trim().split_once(' ').unwrap();
        [x.parse().unwrap(), y.parse().unwrap()]
    };
    paths.map(|path| path.split('L').map(point).collect()).collect()
}

/// From a point to the line between two others.
pub(crate) fn distance([x, y]: [f64; 2], line: &[[f64; 2]]) -> f64 {
    let ([x0, y0], dx, dy) = (line[0], line[1][0] - line[0][0], line[1][1] - line[0][1]);
    let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
    (x - x0 - along * dx).hypot(y - y0 - along * dy)
}

pub(crate) fn length(strokes: &[Vec<[f64; 2]>]) -> f64 {
    let lines = strokes.iter().flat_map(|stroke| stroke.windows(2));
    lines.map(|line| (line[1][0] - line[0][0]).hypot(line[1][1] - line[0][1])).sum()
}

/// Asserts that each set of strokes lies within `tolerance` millimeters of the other.
#[track_caller]
pub(crate) fn assert_same_ink(one: &[Vec<[f64; 2]>], other: &[Vec<[f64; 2]>], tolerance: f64) {
    for (these, those) in [(one, other), (other, one)] {
        assert!(!these.is_empty(), "there is no ink");
        for line in these.iter().flat_map(|stroke| stroke.windows(2)) {
            for share in [0.0, 0.3, 0.7, 1.0] {
                let at = [0, 1].map(|axis| line[0][axis] + share * (line[1][axis] - line[0][axis]));
                let is_near = |line| distance(at, line) <= tolerance;
                assert!(
                    those.iter().flat_map(|stroke| stroke.windows(2)).any(is_near),
                    "only one has ink at {at:?}"
                );
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[track_caller]
pub(crate) fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_so() {
        assert!(start.elapsed().as_secs() < 60, "waited in vain");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}
