//! Profiles from TOML: the built-in ones, and the user's own.

use penwalk_configs::DEVICES;
use penwalk_core::problem::{Error, ErrorKind, in_plain_words, message};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::heights::Setter;
use super::profile::{FORMAT_VERSION, Language, Profile};

/// The keys whose values are words from a list, which may be typed in any letter case.
const WORD_KEYS: [&str; 8] =
    ["simulator", "handshake", "origin", "x_axis", "y_axis", "firmware", "servo", "z_lift"];

const MAX_BASES: usize = 12;

/// Gives the text of the user's own profile of a name, if there is one.
type OwnProfiles<'a> = &'a dyn Fn(&str) -> Result<Option<String>, Error>;

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    DEVICES.iter().map(|&(name, _)| name)
}

fn built_in_text(name: &str) -> Result<&'static str, Error> {
    let found = DEVICES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, text)| text).ok_or_else(|| no_such_device(name))
}

pub fn no_such_device(name: &str) -> Error {
    let typed = name.trim().to_lowercase();
    let slips = built_in_names().map(|known| (strsim::osa_distance(&typed, known), known));
    let near = slips.filter(|(slips, known)| *slips <= known.len() / 3).min_by_key(|it| it.0);
    Error::usage(format!("no device is called {name:?}")).with_remedy(match near {
        Some((_, near)) => message!("perhaps {} is meant, and <devices> lists them all", near),
        None => message!("<devices> lists them"),
    })
}

impl Profile {
    /// The whole profile, with nothing left to a base.
    pub fn to_toml(&self) -> Result<String, Error> {
        toml::to_string(self).map_err(bad)
    }
}

#[doc(hidden)]
impl Profile {
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::from_toml(built_in_text(name)?)
    }

    /// A profile whose base, if it has one, is built in.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_toml_with_bases(text, &|_| Ok(None))
    }

    pub fn from_toml_with_bases(text: &str, own: OwnProfiles) -> Result<Self, Error> {
        Self::upon(text, &bases_of(text, own)?)
    }

    /// For text that nobody has seen, in which a line's number would say nothing.
    pub(super) fn from_made_up_toml(text: &str) -> Result<Self, String> {
        let (document, _) = parse(text).map_err(|error| error.to_string())?;
        Self::deserialize(toml::de::Deserializer::from(document))
            .map_err(|error| in_plain_words(error.message()))
    }

    /// Each base is read as a profile first, so that a mistake is reported in the file that has it.
    fn upon(text: &str, bases: &[Base]) -> Result<Self, Error> {
        let base = match bases {
            [base, older @ ..] => Some(Self::upon(&base.text, older).map_err(in_base(&base.name))?),
            [] => None,
        };
        let (own, _) = parse(text)?;
        let mut document = own.clone();
        for base in bases {
            inherit(document.get_mut(), parse(&base.text)?.0.into_inner());
        }
        let mut profile = Self::deserialize(toml::de::Deserializer::from(document))
            .map_err(|error| located(text, &error))?;
        let is_stated = |key: &str| {
            let found = key
                .split_once('.')
                .and_then(|(table, key)| own.get_ref().get(table)?.get_ref().as_table()?.get(key));
            found.is_some()
        };
        if let Some(base) = base {
            profile.inherit_lifting(&base, &is_stated);
            profile.follow_heights(&base, Setter::File, &is_stated).map_err(|reason| {
                bad(format!("its pen's heights will not do: {reason}; correct them, or give both"))
            })?;
        }
        Ok(profile)
    }

    /// A base's waits and clearance may have followed its heights, and so differ from its text.
    fn inherit_lifting(&mut self, base: &Self, is_stated: &dyn Fn(&str) -> bool) {
        if !is_stated("pen.raise_seconds") {
            self.pen.raise_seconds = base.pen.raise_seconds;
        }
        if !is_stated("pen.lower_seconds") {
            self.pen.lower_seconds = base.pen.lower_seconds;
        }
        match (&mut self.language, &base.language) {
            (Language::Ebb(own), Language::Ebb(base)) if !is_stated("ebb.clearance") => {
                own.clearance = base.clearance;
            }
            (Language::Gcode(own), Language::Gcode(base)) if !is_stated("gcode.clearance") => {
                own.clearance = base.clearance;
            }
            _ => {}
        }
    }
}

fn bad(cause: impl ToString) -> Error {
    Error::new(ErrorKind::BadProfile, cause.to_string())
}

fn in_base(name: &str) -> impl Fn(Error) -> Error {
    move |error| error.within(format!("its base {name}"))
}

fn located(text: &str, error: &toml::de::Error) -> Error {
    let message = in_plain_words(error.message());
    match error.span().filter(|span| span.end > 0).and_then(|span| text.get(..span.start)) {
        Some(before) => {
            let number = before.matches('\n').count();
            let line: String =
                text.lines().nth(number).unwrap_or("").trim().chars().take(60).collect();
            let value = line.split_once('=').map_or("", |(_, value)| value.trim());
            let is_bare = value.starts_with(char::is_alphabetic) && message.starts_with("invalid");
            let message = match line.contains(['“', '”', '‘', '’', '„']) {
                true if message.contains("quoted") => "write straight quotes, not curly ones",
                _ if is_bare => "write text in quotes, and true or false in small letters",
                _ => &message,
            };
            bad(format!("line {} ({line}): {message}", number + 1))
        }
        None => bad(message),
    }
}

struct Base {
    name: String,
    text: String,
}

/// The base of `text`, that one's base, and so on. A built-in name comes first, as for a device.
fn bases_of(text: &str, own: OwnProfiles) -> Result<Vec<Base>, Error> {
    let mut bases: Vec<Base> = Vec::new();
    let mut next = parse(text)?.1;
    while let Some(name) = next {
        if bases.iter().any(|base| base.name.eq_ignore_ascii_case(&name)) {
            return Err(bad(format!(
                "its base {name} is based on itself; base one of the profiles on a built-in one"
            )));
        } else if bases.len() == MAX_BASES {
            return Err(bad(format!(
                "it has more than {MAX_BASES} bases, one upon another; merge some"
            )));
        }
        let text = match built_in_text(&name) {
            Ok(text) => text.to_owned(),
            Err(unknown) => own(&name)?.ok_or_else(|| bad(format!("`base`: {unknown}")))?,
        };
        next = parse(&text).map_err(in_base(&name))?.1;
        bases.push(Base { name, text });
    }
    Ok(bases)
}

/// The tables of `text`, and the name of its base.
fn parse(text: &str) -> Result<(Spanned<DeTable<'_>>, Option<String>), Error> {
    let mut document = DeTable::parse(text).map_err(|error| located(text, &error))?;
    let table = document.get_mut();
    fold_case(table)?;
    let version = table.get("version").and_then(|version| version.get_ref().as_integer());
    let version = version.map(|number| number.as_str()).ok_or_else(|| {
        bad(format!("a profile must begin with `version = {FORMAT_VERSION}`, with no quotes around the number"))
    })?;
    if version != FORMAT_VERSION.to_string() {
        return Err(bad(format!(
            "it has format version {version}, and this penwalk reads only {FORMAT_VERSION}; upgrade penwalk"
        )));
    }
    let name = |base: Spanned<DeValue<'_>>| match base.get_ref().as_str() {
        Some(name) => Ok(name.trim().to_owned()),
        None => Err(bad("`base` must be a device's name in quotes")),
    };
    let base = table.remove("base").map(name).transpose()?;
    Ok((document, base))
}

fn fold_case(table: &mut DeTable<'_>) -> Result<(), Error> {
    for (mut key, mut value) in std::mem::take(table) {
        let name = key.get_ref().to_lowercase();
        match value.get_mut() {
            DeValue::Table(inner) => fold_case(inner)?,
            DeValue::String(word) if WORD_KEYS.contains(&name.as_str()) => {
                *word = word.trim().to_lowercase().into()
            }
            _ => {}
        }
        *key.get_mut() = name.clone().into();
        if table.insert(key, value).is_some() {
            return Err(bad(format!("the key `{name}` stands twice; remove one")));
        }
    }
    Ok(())
}

fn inherit<'a>(table: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, inherited) in base {
        let span = inherited.span();
        match (table.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut), inherited.into_inner())
        {
            (Some(DeValue::Table(own)), DeValue::Table(inner)) => inherit(own, inner),
            (Some(_), _) => {}
            (None, value) => drop(table.insert(key, Spanned::new(span, value))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_profile_loads_under_its_name_and_survives_saving() {
        for name in built_in_names() {
            let profile = Profile::built_in(name).unwrap();
            assert_eq!(profile.name, name);
            assert_eq!(Profile::from_toml(&profile.to_toml().unwrap()).unwrap(), profile);
        }
    }

    #[test]
    fn unconfirmed_keys_exist() {
        for name in built_in_names() {
            let profile = Profile::built_in(name).unwrap();
            let tree = serde_json::to_value(&profile).unwrap();
            for key in &profile.unconfirmed {
                let pointer = format!("/{}", key.replace("papers", "papers/0").replace('.', "/"));
                assert!(tree.pointer(&pointer).is_some(), "{name}: {key}");
            }
        }
    }

    #[test]
    fn faults_are_named() {
        for (change, words) in [
            ("[motion]\ndraw_sped = 3", "line 4 (draw_sped = 3): unknown key `draw_sped`"),
            ("[motion]\ndraw_speed = \"3\"", "line 4"),
            ("[motion]\ndraw_speed = nan", "`motion.draw_speed` is NaN"),
            ("[bed]\ny_axis = \"left\"", "right angles"),
            ("[gcode]\npen_up = \"M5 !\"", "`gcode.pen_up` holds '!'"),
            (
                "[bed]\nreach = [0, 0, 299,500, 220]",
                "line 4 (reach = [0, 0, 299,500, 220]): this needs 4 numbers",
            ),
            ("[bed]\nreach = [0, 0, 300]", "needs 4 numbers, and has 3"),
            (
                "[bed]\npapers = [{ paper = 'a4', inset = [1,5, 4], reach_units = [0, 0, 9, 9] }]",
                "needs 2 numbers",
            ),
            ("[gcode]\npen_up = 'm03s30.0'\npen_down = 'M3 S30'", "are the same"),
            ("[gcode]\npen_up = 'G0 Z1'\npen_down = 'G1 Z1 F500'", "are the same"),
            ("[commands]\nstart = 'M8 ; air'", "without comments"),
            ("[commands]\nend = 'M8 (air!)'", "without comments"),
            ("[commands]\nstart = 'g90 g92x0'", "would move the origin"),
            ("[commands]\nstart = 'M117 {pen}'", "holds '{'"),
            ("[gcode]\npen_up = 'GO Z4'", "is no G-code"),
            ("[gcode]\npen_up = 'PEN UP'", "is no G-code"),
            ("[gcode]\npen_up = 'G0 Z4,5'", "with a point"),
            ("[gcode]\npen_up = 'SET_SERVO SERVO=pen ANGLE 90'", "NAME=VALUE"),
            ("[gcode]\nz_range = [0, -5]", "the lower Z first"),
            ("name = “mine”", "straight quotes"),
            ("name = fine", "text in quotes"),
            ("[hpgl]\nbuffer_bytes = 99", "exactly one"),
        ] {
            let error =
                Profile::from_toml(&format!("version = 1\nbase = \"grbl-servo\"\n{change}"))
                    .unwrap_err();
            assert!(error.to_string().contains(words), "{error}");
        }
        assert!(Profile::from_toml("version = 2").unwrap_err().to_string().contains("upgrade"));
    }

    #[test]
    fn a_profile_builds_on_the_user_s_own_and_a_mistake_is_reported_in_its_file() {
        let own = |name: &str| {
            let text = match name {
                "Easel" => "base = 'grbl-z'\n[motion]\ndraw_speed = 7\ntravel_speed = 8",
                "fine" => "base = 'Easel'\n[motion]\ndraw_speed = 3",
                "torn" => "base = 'Easel'\n\n\n[pen]\ncuont = 1",
                "hen" => "base = 'egg'",
                "egg" => "base = 'hen'",
                _ => return Ok(None),
            };
            Ok(Some(format!("version = 1\n{text}")))
        };
        let upon =
            |base| Profile::from_toml_with_bases(&format!("version = 1\nbase = '{base}'"), &own);
        let profile = upon("fine").unwrap();
        assert_eq!((profile.motion.draw_speed, profile.motion.travel_speed), (3.0, 8.0));
        assert!(profile.abilities().pen_is_on_an_axis);
        for (base, words) in [
            ("torn", "its base torn: line 6 (cuont = 1)"),
            ("hen", "based on itself"),
            ("lost", "no device is called \"lost\""),
        ] {
            let error = upon(base).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BadProfile);
            assert!(error.to_string().contains(words), "{error}");
        }
    }

    #[test]
    fn letter_case_does_not_matter() {
        let typed =
            Profile::from_toml("Version = 1\nBASE = \"Grbl-Z\"\n[Bed]\nOrigin = \"Lower-Left\"")
                .unwrap();
        assert_eq!(typed, Profile::built_in("grbl-z").unwrap());
    }
}
