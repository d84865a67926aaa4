//! How GRBL's relatives differ.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lineage {
    Grbl,
    GrblHal,
    FluidNc,
    DrawCore,
}

#[derive(Debug)]
pub(crate) struct Flavor {
    pub(crate) family: Lineage,
    pub(crate) banner: &'static str,
    pub(crate) version: &'static str,
    pub(crate) receive_buffer: usize,
    pub(crate) longest_line: usize,
    pub(crate) planned_moves: usize,
    /// Version 0.9: errors in words, commas in reports, no jogging, no overrides, no laser mode.
    pub(crate) is_old: bool,
    /// An 8-bit board, which is slow to plan, deaf while it writes its EEPROM, and splits CRLF.
    pub(crate) is_avr: bool,
}

pub(super) const GRBL_1_1: Flavor = Flavor {
    banner: "Grbl 1.1h ['$' for help]",
    version: "[VER:1.1h.20190830:]\r\n[OPT:V,15,128]",
    receive_buffer: 128,
    longest_line: 79,
    planned_moves: 15,
    is_old: false,
    is_avr: true,
    family: Lineage::Grbl,
};

pub(super) const GRBL_0_9: Flavor = Flavor {
    banner: "Grbl 0.9j ['$' for help]",
    version: "[0.9j.20160726:]",
    receive_buffer: 127,
    planned_moves: 17,
    is_old: true,
    ..GRBL_1_1
};

pub(super) const GRBL_HAL: Flavor = Flavor {
    banner: "GrblHAL 1.1f ['$' or '$HELP' for help]",
    version: "[VER:1.1f.20240402:]\r\n[OPT:VNSL,100,1024,3,0]\r\n[FIRMWARE:grblHAL]",
    receive_buffer: 1023,
    longest_line: 256,
    planned_moves: 100,
    is_old: false,
    is_avr: false,
    family: Lineage::GrblHal,
};

pub(super) const FLUID_NC: Flavor = Flavor {
    banner: "Grbl 3.7 [FluidNC v3.7.17 (noradio) '$' for help]",
    version: "[VER:3.7 FluidNC v3.7.17:]\r\n[OPT:PHS]",
    receive_buffer: 256,
    longest_line: 254,
    planned_moves: 15,
    family: Lineage::FluidNc,
    ..GRBL_HAL
};

/// The `$` settings of FluidNC's usual pen configuration, whose Z is a servo.
pub(crate) const FLUID_NC_SERVO: [(u16, f64); 6] =
    [(22, 1.0), (23, 3.0), (102, 100.0), (112, 1000.0), (122, 50.0), (132, 5.0)];

/// Those of its wall plotter. The belts' geometry is left out, and with it their steps.
pub(crate) const FLUID_NC_WALL: [(u16, f64); 7] =
    [(22, 1.0), (23, 3.0), (30, 255.0), (110, 4000.0), (111, 4000.0), (120, 400.0), (121, 400.0)];

/// Only its banner, its build options and its commands are known. The rest is taken to be GRBL's.
pub(super) const DRAW_CORE: Flavor = Flavor {
    banner: "Grbl 1.1h DrawCore V2.09 ['$' for help]",
    version: "[VER:1.1h DrawCore V2.09:]\r\n[OPT:VHDL,15,128]",
    family: Lineage::DrawCore,
    ..GRBL_1_1
};

impl Flavor {
    pub(crate) fn error(&self, code: u8) -> String {
        let text = match code {
            _ if !self.is_old => return format!("error:{code}"),
            1 => "Expected command letter",
            2 => "Bad number format",
            3 => "Invalid statement",
            4 => "Value < 0",
            5 => "Setting disabled",
            8 => "Not idle",
            9 => "Alarm lock",
            10 => "Homing not enabled",
            11 => "Line overflow",
            20 => "Unsupported command",
            21 => "Modal group violation",
            22 => "Undefined feed rate",
            _ => return format!("error: Invalid gcode ID:{code}"),
        };
        format!("error: {text}")
    }

    pub(crate) fn alarm(&self, code: u8) -> String {
        match code {
            _ if !self.is_old => format!("ALARM:{code}\r\n"),
            1 => "ALARM: Hard limit\r\n".into(),
            2 => "ALARM: Soft limit\r\n".into(),
            _ => "ALARM: Abort during cycle\r\n".into(),
        }
    }

    pub(crate) fn message(&self, text: &str) -> String {
        format!("[{}{text}]\r\n", if self.is_old { "" } else { "MSG:" })
    }
}
