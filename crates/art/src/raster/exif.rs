//! Which way up the camera was held.

/// Exif data begin so in a JPEG file, and in some others.
pub(super) const LABEL: &[u8] = b"Exif\0\0";

const ORIENTATION_TAG: u32 = 0x112;
const ENTRY_BYTES: usize = 12;

/// How to get from a place in the picture as it is seen to its place in the file.
#[derive(Clone, Copy, Default)]
pub(super) struct ExifTurn {
    pub(super) swaps_axes: bool,
    /// For each axis of the file.
    counts_back: [bool; 2],
}

impl ExifTurn {
    /// Reads Exif data, which start with a TIFF header. Damaged ones leave the picture as it is.
    pub(super) fn read(exif: &[u8]) -> Self {
        let code = code(exif.strip_prefix(LABEL).unwrap_or(exif))
            .filter(|code| (1..=8).contains(code))
            .unwrap_or(1);
        Self {
            swaps_axes: code >= 5,
            counts_back: [matches!(code, 2 | 3 | 7 | 8), matches!(code, 3 | 4 | 6 | 7)],
        }
    }

    #[inline]
    pub(super) fn stored_place(self, [x, y]: [usize; 2], stored_size: [usize; 2]) -> [usize; 2] {
        let place = if self.swaps_axes { [y, x] } else { [x, y] };
        std::array::from_fn(|axis| match self.counts_back[axis] {
            true => stored_size[axis] - 1 - place[axis],
            false => place[axis],
        })
    }
}

fn code(exif: &[u8]) -> Option<u32> {
    let is_big_endian = exif.starts_with(b"MM");
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let shift_in = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
        Some(if is_big_endian { bytes.fold(0, shift_in) } else { bytes.rfold(0, shift_in) })
    };
    let directory = number(4, 4)? as usize;
    let entries =
        (0..number(directory, 2)? as usize).map(|index| directory + 2 + index * ENTRY_BYTES);
    number(entries.into_iter().find(|&at| number(at, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
