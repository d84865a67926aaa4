//! References to blocks, and the dimensions and tables whose pictures are blocks.

use penwalk_core::geom::{Transform, degrees_of, turning, vector};
use penwalk_core::limits::too_large;
use penwalk_core::problem::Result;
use penwalk_core::problem::WarningKind::{NotDrawn, Unread};

use super::curves;
use super::drafter::{Drafter, Place};
use super::tags::{Fields, Record};
use crate::losses::Loss;

const MISSING: Loss =
    (Unread, "blocks that the file does not hold are left out", "bind any external references");
const NO_PICTURE: Loss = (
    NotDrawn,
    "dimensions that come without their lines are not drawn",
    "open and save the file in a CAD program",
);

/// No real drawing comes near, and a block that holds itself does.
const DEEPEST: usize = 64;

impl<'a> Drafter<'_, 'a> {
    pub(super) fn insert(
        &mut self,
        fields: Fields<'_, 'a>,
        attributes: &[Record<'a>],
        place: Place<'a>,
    ) -> Result<()> {
        let plane = place.in_plane(fields, fields.or(30, 0.0));
        let [columns, rows] = [70, 71].map(|code| fields.whole(code).max(1));
        self.spend(columns as usize * rows as usize)?;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let cell =
                vector(f64::from(column) * fields.or(44, 0.0), f64::from(row) * fields.or(45, 0.0));
            let placing = Transform::scale(fields.or(41, 1.0), fields.or(42, 1.0))
                .then_translate(cell)
                .then(&turning(fields.or(50, 0.0)))
                .then_translate(fields.at(10).to_vector());
            self.block(fields, plane.within(&placing))?;
        }
        // These lie where the reference has put them already.
        for attribute in attributes.iter().filter(|record| record.is("ATTRIB")) {
            let tags = attribute.tags()?;
            if let Some(own) = self.place(Fields(&tags), place).filter(|it| !it.layer.is_hidden) {
                self.entity(b"ATTRIB", Fields(&tags), &[], own)?;
            }
        }
        Ok(())
    }

    pub(super) fn dimension(&mut self, fields: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        if self.index.blocks.get(fields.name(2)).is_none_or(|block| block.records.is_empty()) {
            self.losses.add(NO_PICTURE);
            return Ok(());
        }
        self.block(fields, place.within(&fields.at(12).to_vector().to_transform()))
    }

    pub(super) fn table(&mut self, fields: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let turn = turning(degrees_of(vector(fields.or(11, 1.0), fields.or(21, 0.0))));
        self.block(fields, place.within(&turn.then_translate(fields.at(10).to_vector())))
    }

    /// Draws the block that `reference` names, with its base point at the zero of `place`.
    fn block(&mut self, reference: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let (index, name) = (self.index, reference.name(2));
        let Some(block) = index.blocks.get(name).filter(|block| !block.is_other_file) else {
            self.losses.add_named(MISSING, &index.text(name));
            return Ok(());
        };
        if place.depth >= DEEPEST {
            let cause = format!(
                "the block {:?} holds itself, or lies over {DEEPEST} blocks deep",
                index.text(name)
            );
            return Err(too_large(cause, DEEPEST, "explode it"));
        }
        let mut inside = Place { depth: place.depth + 1, ..place }
            .within(&(-block.base.to_vector()).to_transform());
        if let Some(clip) = index.clips.get(reference.name(5)) {
            let outline = curves::through(clip.corners.iter().copied(), true);
            let Some(cut) = self.clipped(&outline, inside.within(&clip.transform))? else {
                return Ok(());
            };
            inside.clip = cut.clip;
        }
        self.records(block.records.clone(), inside)
    }
}
