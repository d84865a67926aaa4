//! Optional content, and Illustrator's own marks, as layers.

use std::borrow::Cow;
use std::collections::HashMap;

use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Stream};
use hayro_interpret::hayro_syntax::page::Resources;
use penwalk_core::files;

/// The layer that marked content with this tag and these properties is in.
pub(super) fn name(tag: &[u8], properties: &Dict) -> Option<String> {
    let name = match tag {
        b"OC" => group_name(properties)?,
        b"Layer" => properties.get::<object::String>(b"Title")?,
        _ => return None,
    };
    let name = files::decode(name.as_bytes()).0.trim_matches(['\0', ' ']).to_owned();
    Some(name).filter(|name| !name.is_empty())
}

/// Content that depends on several groups goes by the first.
fn group_name<'a>(group: &Dict<'a>) -> Option<object::String<'a>> {
    let first = || group.get::<Array>(b"OCGs")?.filter_iter::<Dict>().next();
    let member = || group.get::<Dict>(b"OCGs").or_else(first)?.get(b"Name");
    group.get(b"Name").or_else(member)
}

/// The interpreter does not tell which group a form belongs to, so each such form is put in marks.
pub(super) fn with_forms_marked<'c>(content: &'c [u8], resources: &Resources) -> Cow<'c, [u8]> {
    let forms = &resources.x_objects;
    let marks = HashMap::<_, _>::from_iter(forms.keys().filter_map(|form| {
        let name = group_name(&forms.get::<Stream>(&form)?.dict().get(b"OC")?)?;
        let digits =
            String::from_iter(name.as_bytes().iter().take(200).map(|byte| format!("{byte:02x}")));
        Some((form.to_vec(), format!(" /Layer <</Title <{digits}>>> BDC ")))
    }));
    if marks.is_empty() {
        return Cow::Borrowed(content);
    }
    let mut pieces = content.split(|&byte| byte == b'/');
    let mut marked = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let (form, rest) =
            piece.split_at(piece.iter().position(u8::is_ascii_whitespace).unwrap_or(0));
        let parts: &[&[u8]] = match marks.get(form).zip(rest.trim_ascii_start().strip_prefix(b"Do"))
        {
            Some((mark, rest)) => &[mark.as_bytes(), b"/", form, b" Do EMC ", rest],
            None => &[b"/", piece],
        };
        parts.iter().for_each(|part| marked.extend_from_slice(part));
    }
    Cow::Owned(marked)
}
