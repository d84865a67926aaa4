//! Finds a file's header, layers, line types, blocks and entities.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use penwalk_core::geom::{self, Point, Rect, Transform};
use penwalk_core::limits::Limit;
use penwalk_core::problem::Result;

use super::colors::Ink;
use super::markup;
use super::tags::{self, Fields, Record, Tag};
use crate::refusal::{COPY_AGAIN, bad_drawing};

/// Millimeters, for `$INSUNITS` from 1 on.
const UNITS: [f64; 16] = [
    25.4,
    304.8,
    1_609_344.0,
    1.0,
    10.0,
    1e3,
    1e6,
    25.4e-6,
    25.4e-3,
    914.4,
    1e-7,
    1e-6,
    1e-3,
    100.0,
    1e4,
    1e5,
];
const SURVEY_FOOT: (usize, f64) = (21, 1.2e6 / 3937.0);

/// Names are the same in any letter case.
pub(super) struct ByName<T>(HashMap<Vec<u8>, T>);

pub(super) struct Index<'a> {
    header: Vec<Tag<'a>>,
    encoding: &'static Encoding,
    pub(super) layers: ByName<Layer<'a>>,
    pub(super) line_types: ByName<LineType>,
    pub(super) blocks: ByName<Block>,
    /// Those of all blocks, and the file's own.
    pub(super) records: Vec<Record<'a>>,
    /// The file's own, for each section of them.
    pub(super) entities: Vec<Range<usize>>,
    /// Each dictionary's owner, by their handles.
    owners: HashMap<&'a [u8], &'a [u8]>,
    /// By the handle of the block reference that they cut.
    pub(super) clips: HashMap<&'a [u8], BlockClip>,
}

#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) name: &'a [u8],
    pub(super) look: Look<'a>,
    /// It is switched off, frozen, or not for plotting.
    pub(super) is_hidden: bool,
    /// Then it hides whole blocks, whatever layers their parts are on.
    pub(super) is_frozen: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Look<'a> {
    pub(super) ink: Ink,
    pub(super) line_type: &'a [u8],
    /// 0 if it is left to the pen.
    pub(super) weight_mm: f64,
}

pub(super) struct LineType {
    /// A gap is negative, and a dot is 0.
    pub(super) lengths: Vec<f64>,
    pub(super) has_signs: bool,
}

pub(super) struct Block {
    pub(super) base: Point,
    pub(super) records: Range<usize>,
    pub(super) is_other_file: bool,
}

pub(super) struct BlockClip {
    pub(super) corners: Vec<Point>,
    /// To the block's own space.
    pub(super) transform: Transform,
}

impl<T> ByName<T> {
    pub(super) fn get(&self, name: &[u8]) -> Option<&T> {
        self.0.get(&name.to_ascii_uppercase())
    }

    fn insert(&mut self, name: &[u8], value: T) {
        self.0.insert(name.to_ascii_uppercase(), value);
    }
}

impl Look<'_> {
    pub(super) const PLAIN: Self = Self { ink: Ink::FOREGROUND, line_type: b"", weight_mm: 0.0 };
}

impl<'a> Index<'a> {
    pub(super) fn of(bytes: &'a [u8]) -> Result<Self> {
        let cut_short = || bad_drawing("it is cut short", COPY_AGAIN);
        let mut cursor = tags::start(bytes).ok_or_else(cut_short)?;
        let mut index = Self {
            header: Vec::new(),
            encoding: UTF_8,
            layers: ByName(HashMap::new()),
            line_types: ByName(HashMap::new()),
            blocks: ByName(HashMap::new()),
            records: Vec::new(),
            entities: Vec::new(),
            owners: HashMap::new(),
            clips: HashMap::new(),
        };
        let (mut section, mut first) = (None, 0);
        while let Some(record) = cursor.record()?.filter(|record| !record.is("EOF")) {
            if record.is("SECTION") {
                let tags = record.tags()?;
                section = Some(Fields(&tags).name(2).to_ascii_uppercase());
                first = index.records.len();
                if section.as_deref() == Some(b"HEADER") {
                    index.header = tags;
                }
                continue;
            }
            match section.as_deref() {
                _ if record.is("ENDSEC") => section = None,
                Some(b"TABLES") => index.table_entry(record)?,
                Some(b"BLOCKS") if record.is("ENDBLK") => {
                    index.block(std::mem::replace(&mut first, index.records.len()))?;
                }
                Some(b"BLOCKS") => index.records.push(record),
                Some(b"ENTITIES") => {
                    index.records.push(record);
                    index.entities.pop_if(|so_far| so_far.start == first);
                    index.entities.push(first..index.records.len());
                }
                Some(b"OBJECTS") => index.object(record)?,
                _ => {}
            }
            Limit::Copies.check(index.records.len() + index.owners.len())?;
        }
        // Nothing that is drawn is missing if only the objects break off.
        if section.is_some_and(|name| name != b"OBJECTS" || index.entities.is_empty())
            && !ends_properly(bytes)
        {
            return Err(cut_short());
        }
        index.encoding = index.code_page();
        let of_reference = |(dictionary, clip)| {
            let outer = index.owners.get(dictionary)?;
            Some((*index.owners.get(outer)?, clip))
        };
        index.clips =
            std::mem::take(&mut index.clips).into_iter().filter_map(of_reference).collect();
        Ok(index)
    }

    fn table_entry(&mut self, record: Record<'a>) -> Result<()> {
        if !record.is("LAYER") && !record.is("LTYPE") {
            return Ok(());
        }
        let tags = record.tags()?;
        let (fields, name) = (Fields(&tags), Fields(&tags).name(2));
        if record.is("LAYER") {
            let look = Look {
                ink: Ink::of(fields).unwrap_or(Ink::FOREGROUND),
                line_type: fields.name(6),
                weight_mm: fields.or(370, 0.0).max(0.0) / 100.0,
            };
            let is_frozen = fields.whole(70) & 1 != 0;
            let is_hidden = is_frozen || fields.whole(62) < 0 || fields.number(290) == Some(0.0);
            self.layers.insert(name, Layer { name, look, is_hidden, is_frozen });
        } else {
            let has_signs = fields.numbers(74).any(|kind| kind != 0.0);
            self.line_types
                .insert(name, LineType { lengths: fields.numbers(49).collect(), has_signs });
        }
        Ok(Limit::Layers.check(self.layers.0.len() + self.line_types.0.len())?)
    }

    /// Takes the records from `first` on as one block.
    fn block(&mut self, first: usize) -> Result<()> {
        let Some(head) = self.records.get(first).filter(|it| it.is("BLOCK")) else { return Ok(()) };
        let (tags, records) = (head.tags()?, first + 1..self.records.len());
        let fields = Fields(&tags);
        let is_other_file = fields.whole(70) & 4 != 0 && records.is_empty();
        self.blocks.insert(fields.name(2), Block { base: fields.at(10), records, is_other_file });
        Ok(())
    }

    /// A clip belongs to a dictionary, that to another, and that to a block reference.
    fn object(&mut self, record: Record<'a>) -> Result<()> {
        if !record.is("DICTIONARY") && !record.is("SPATIAL_FILTER") {
            return Ok(());
        }
        let tags = record.tags()?;
        let fields = Fields(&tags);
        // There are two of three rows, and the first undoes the reference's own placing.
        let matrices = Vec::from_iter(fields.numbers(40));
        if record.is("DICTIONARY") {
            self.owners.insert(fields.name(5), fields.name(330));
        } else if let Some(&[a, b, _, e, c, d, _, f, ..]) = matrices.last_chunk::<24>()
            && fields.or(71, 1.0) != 0.0
        {
            let mut corners = Vec::from_iter(fields.points(10));
            if let [one, other] = corners[..] {
                corners = geom::corners(Rect::from_points([one, other])).into();
            }
            self.clips.insert(
                fields.name(330),
                BlockClip { corners, transform: Transform::new(a, c, b, d, e, f) },
            );
        }
        Ok(())
    }

    pub(super) fn variable(&self, name: &str) -> Fields<'_, 'a> {
        let mut variables = Fields(&self.header).parts(9);
        variables.find(|it| it.name(9).eq_ignore_ascii_case(name.as_bytes())).unwrap_or(Fields(&[]))
    }

    pub(super) fn unit_mm(&self) -> Option<f64> {
        let number = self.variable("$INSUNITS").whole(70) as usize;
        UNITS
            .get(number.checked_sub(1)?)
            .copied()
            .or((number == SURVEY_FOOT.0).then_some(SURVEY_FOOT.1))
    }

    fn code_page(&self) -> &'static Encoding {
        let label =
            match self.variable("$DWGCODEPAGE").name(3).to_ascii_lowercase().strip_prefix(b"ansi_")
            {
                Some(b"932") => b"shift_jis".into(),
                Some(b"936") => b"gbk".into(),
                Some(b"949") => b"euc-kr".into(),
                Some(b"950") => b"big5".into(),
                number => [b"windows-", number.unwrap_or_default()].concat(),
            };
        Encoding::for_label(&label).unwrap_or(WINDOWS_1252)
    }

    /// The code page counts only before AutoCAD 2007, and many programs write UTF-8 whatever they say.
    pub(super) fn text(&self, bytes: &[u8]) -> String {
        let text =
            str::from_utf8(bytes).map_or_else(|_| self.encoding.decode(bytes).0, Cow::Borrowed);
        markup::without_escapes(&text)
    }
}

/// Some programs leave out the end of the last section.
fn ends_properly(bytes: &[u8]) -> bool {
    bytes.trim_ascii_end().ends_with(b"\nEOF")
}
