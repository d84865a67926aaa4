//! From bytes to an XML tree: encodings, limits and plain words for what is broken.

use std::collections::{HashMap, HashSet};

use encoding_rs::{Encoding, UTF_8};
use penwalk_core::files;
use penwalk_core::limits::Limit;
use penwalk_core::problem::{self, Result, Warning, WarningKind};
use usvg::roxmltree::{Document, Error, Node, ParsingOptions};

use crate::refusal::{COPY_AGAIN, SAVE_PLAIN, bad_drawing, bad_line};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
pub(super) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// Markup copied out of a web page uses these without declaring them.
const USUAL_PREFIXES: [(&str, &str); 4] = [
    ("xlink", XLINK),
    ("inkscape", INKSCAPE),
    ("sodipodi", "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"),
    ("svg", SVG),
];

/// Lends the tree to `read`, and frees it and the text afterward. Also gives any doubt about the text.
pub(super) fn parse<T>(
    bytes: Vec<u8>,
    read: impl FnOnce(&Document) -> Result<T>,
) -> Result<(T, Option<Warning>)> {
    let (text, encoding) = files::decode(&bytes);
    let mut text = text.into_owned();
    drop(bytes);
    let doubt = encoding_warning(&text, encoding);
    let start = text.len() - text.trim_start_matches(is_padding).len();
    // Only a declaration must come first; otherwise blank lines stay, for the sake of line numbers.
    if text[start..].starts_with("<?xml") {
        text.drain(..start);
    }
    text.truncate(text.trim_end_matches(is_padding).len());
    if !text.trim_start().starts_with('<') {
        return Err(not_svg());
    }
    check_counts(&text)?;
    check_entities(&text)?;
    loop {
        // Entities can hold elements, which were not counted above.
        let nodes_limit = 3 * Limit::Elements.most() as u32;
        let options = ParsingOptions { allow_dtd: true, nodes_limit, entity_resolver: None };
        let error = match Document::parse_with_options(&text, options) {
            Ok(document) => match document.root_element().tag_name().name() {
                "svg" => return Ok((read(&document)?, doubt)),
                "html" => return Err(web_page()),
                other => {
                    return Err(bad_drawing(
                        format!("it is XML but not SVG: it starts with <{other}>"),
                        "export it as SVG",
                    ));
                }
            },
            Err(error) => error,
        };
        if !matches!(&error, Error::UnknownNamespace(prefix, _) if declare(&mut text, prefix)) {
            return Err(explain(&error, &text));
        }
    }
}

pub(crate) fn not_svg() -> problem::Error {
    bad_drawing("it is not SVG", "save the drawing as SVG")
}

fn web_page() -> problem::Error {
    bad_drawing("it is a web page, not SVG", "download the drawing itself")
}

fn is_padding(character: char) -> bool {
    character.is_ascii_whitespace() || "\0\x1a\u{feff}".contains(character)
}

/// A declaration that Unicode text contradicts is merely stale.
fn encoding_warning(text: &str, used: &'static Encoding) -> Option<Warning> {
    let head: String = text.chars().take(200).collect();
    let label = head.split_once("?>")?.0.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    let declared = Encoding::for_label(label.as_bytes())?;
    let is_legacy = |encoding: &'static Encoding| encoding.output_encoding() != UTF_8;
    (declared != used && is_legacy(declared) && is_legacy(used)).then(|| {
        let cause = format!(
            "the file declares the encoding {} but reads as {}, so its text and names may be wrong",
            declared.name(),
            used.name()
        );
        Warning::new(WarningKind::DrawnDifferently, cause).with_remedy("save it as UTF-8")
    })
}

/// Counts by the look of the text, because the parser takes its memory first.
fn check_counts(text: &str) -> Result<(), Limit> {
    let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
    let tags = count(b'<');
    if tags > Limit::Elements.most() {
        Limit::Elements.check((tags - text.matches("</").count()).max(tags / 2))?;
    }
    let attributes = count(b'=');
    Limit::Attributes.check(attributes)?;
    Limit::Markup.check(attributes + 2 * tags)?;
    for tag in text.split('<').filter(|tag| tag.len() > 4 * Limit::AttributesOfOne.most()) {
        Limit::AttributesOfOne.check(if tag.starts_with(['!', '?']) {
            0
        } else {
            attribute_count(tag)
        })?;
    }
    let mut prefixes = HashSet::new();
    text.split("xmlns:").skip(1).try_for_each(|rest| {
        prefixes.insert(rest.split(['=', ' ']).next());
        Limit::Namespaces.check(prefixes.len())
    })
}

/// How many quoted values there are before the tag ends.
fn attribute_count(mut tag: &str) -> usize {
    let mut count = 0;
    while let Some(at) = tag.find(['"', '\'', '>'])
        && let Some((_, rest)) = tag[at + 1..].split_once(&tag[at..=at])
        && !tag[at..].starts_with('>')
    {
        (tag, count) = (rest, count + 1);
    }
    count
}

fn check_entities(text: &str) -> Result<(), Limit> {
    let mut values = HashMap::new();
    for (count, (at, keyword)) in text.match_indices("<!ENTITY").enumerate() {
        Limit::Entities.check(count + 1)?;
        if let Some((name, value)) = entity(&text[at + keyword.len()..]) {
            // Every declaration counts, since this scan cannot tell which are in comments.
            values.entry(name).or_insert_with(Vec::new).push(value);
        }
    }
    let mut added = 0;
    let mut pending = if values.is_empty() { vec![] } else { vec![text] };
    while let Some(text) = pending.pop() {
        let names = text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0));
        for value in names.filter_map(|name| values.get(name)).flatten() {
            // The parser keeps a record of each piece, however short.
            added += value.len() + 16;
            Limit::EntityBytes.check(added)?;
            pending.push(value);
        }
    }
    Ok(())
}

/// The name and value at the start of what follows `<!ENTITY`.
fn entity(declaration: &str) -> Option<(&str, &str)> {
    let declaration = declaration.trim_start().trim_start_matches('%').trim_start();
    let (name, rest) = declaration.split_once(|c: char| c.is_whitespace() || c == '<')?;
    let quote = rest.trim_start().chars().next().filter(|first| "\"'".contains(*first))?;
    Some((name, rest.split(quote).nth(1)?))
}

/// Declares one of the usual prefixes on the root. False if that cannot help.
fn declare(text: &mut String, prefix: &str) -> bool {
    let Some((_, uri)) = USUAL_PREFIXES.iter().find(|usual| usual.0 == prefix) else {
        return false;
    };
    let declaration = format!(" xmlns:{prefix}=\"{uri}\"");
    let root = ["<svg:svg", "<svg"].iter().find_map(|tag| Some(text.find(tag)? + tag.len()));
    let root = root.filter(|_| !text.contains(&declaration));
    root.map(|at| text.insert_str(at, &declaration)).is_some()
}

fn explain(error: &Error, text: &str) -> problem::Error {
    let head = text.chars().take(300).collect::<String>().to_ascii_lowercase();
    let is_cut_short = matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream)
        || !text.contains("</svg");
    match error {
        _ if head.contains("<html") || head.contains("<!doctype html") => web_page(),
        Error::NodesLimitReached => Limit::Elements.into(),
        Error::EntityReferenceLoop(_) => {
            bad_drawing("its entities are nested past the limit", SAVE_PLAIN)
        }
        Error::UnknownEntityReference(name, at) => {
            let cause = format!("the entity &{name}; is not defined in the file itself");
            bad_line(at.row as usize, cause, "write out its text")
        }
        _ if is_cut_short => {
            bad_drawing(format!("it is cut short at line {}", text.lines().count()), COPY_AGAIN)
        }
        _ => bad_drawing(
            format!("it is not well-formed XML: {error} (line:column)"),
            "mend it or save it again",
        ),
    }
}

/// The element's name, if it is one of SVG's. The root's namespace counts as SVG, whatever it is.
pub(super) fn svg_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let name = node.tag_name();
    let is_svg = matches!(name.namespace(), None | Some(SVG | ""))
        || name.namespace() == node.document().root_element().tag_name().namespace();
    (node.is_element() && is_svg).then(|| name.name())
}

/// An attribute without a prefix: `cx`, and never `sodipodi:cx`.
pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|it| it.name() == name && it.namespace().is_none());
    found.map(|it| it.value())
}

/// The line on which a node starts. Finding it takes a pass over the text before it.
pub(super) fn line(node: Node) -> u32 {
    node.document().text_pos_at(node.range().start).row
}

pub(super) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    attribute(node, "href").or_else(|| node.attribute((XLINK, "href"))).map(str::trim)
}
