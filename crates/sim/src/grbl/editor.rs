//! FluidNC's line editor. Any control character switches it on, and then it echoes.

use penwalk_core::interpret::gcode::Cleaner;

use super::board::Grbl;
use crate::world::World;

const BACKSPACE: u8 = 0x08;
const SWITCH_OFF: u8 = 0x0c;
const ERASE_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
/// The echo and the replies are written by two tasks, which now and then meet in one line.
const REPLIES_BETWEEN_CLASHES: u32 = 10;

#[derive(Default)]
pub(super) struct LineEditor {
    is_on: bool,
    is_escaping: bool,
    replies: u32,
}

impl Grbl {
    /// Says whether the editor, if there is one, keeps `byte` out of the line.
    pub(super) fn edits(&mut self, byte: u8, world: &mut World) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        match byte {
            SWITCH_OFF => editor.is_on = false,
            _ if std::mem::take(&mut editor.is_escaping) => {}
            b'\r' | b'\n' | b' '.. => {
                if editor.is_on {
                    world.reply(if byte < b' ' { b"\r\n".to_vec() } else { vec![byte] });
                }
                return false;
            }
            _ => {
                (editor.is_on, editor.is_escaping) = (true, byte == ESCAPE);
                match byte {
                    BACKSPACE => drop(self.line.pop()),
                    ERASE_LINE => (self.line, self.cleaner) = (Vec::new(), Cleaner::default()),
                    _ => {}
                }
            }
        }
        true
    }

    pub(super) fn acknowledge(&mut self, world: &mut World) {
        let is_echoing = |editor: &&mut LineEditor| editor.is_on && !self.received.is_empty();
        let clashes = self.editor.as_mut().filter(is_echoing).is_some_and(|editor| {
            editor.replies += 1;
            editor.replies.is_multiple_of(REPLIES_BETWEEN_CLASHES)
        });
        world.reply(if clashes { "ok" } else { "ok\r\n" });
    }
}
