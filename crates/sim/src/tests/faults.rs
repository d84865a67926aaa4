//! Injected faults, and input that makes no sense.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{machine, machine_with};
use crate::{Glitch, Setup};

#[test]
fn ink_stays_true_across_a_reboot_until_a_hand_moves_the_pen() {
    let mut plotter = machine("grbl");
    plotter.blurt("G0X20\n");
    plotter.inject(Glitch::Reboot);
    assert!(!plotter.blurt("G0X5\n").contains("ok"), "it is deaf while it starts");
    let line = "G0X0\nM3S1\nG1X10F3000\nM5\n";
    plotter.blurt(line);
    assert_eq!(plotter.take_ink()[0].points[0].x, 20.0);
    plotter.push_to_origin();
    plotter.blurt(&format!("G92X0\n{line}"));
    assert_eq!(plotter.picture(), [[[0.0, 0.0], [10.0, 0.0]]]);
}

#[test]
fn faults_of_the_line_strike_once() {
    let mut plotter = machine("grbl");
    plotter.inject(Glitch::LoseByte);
    assert_eq!(plotter.blurt("G21\nG21\n"), "error:1\r\nok\r\n");
    plotter.inject(Glitch::LoseReply);
    assert_eq!(plotter.blurt("G21\nM6\n"), "error:20\r\n");
    plotter.inject(Glitch::CorruptByte);
    assert_eq!(plotter.blurt("\n"), "");
}

#[test]
fn a_stall_delays_and_a_disconnect_loses_what_is_in_the_line() {
    let mut plotter = machine("grbl");
    plotter.inject(Glitch::Stall(Duration::from_secs(30)));
    assert_eq!(plotter.blurt("G21\n"), "ok\r\n");
    assert_eq!(plotter.now().as_secs(), 30);
    plotter.write(b"G0X10\nG0X20\n");
    plotter.wait(0.0007);
    plotter.inject(Glitch::Disconnect);
    plotter.run_until_rest();
    assert_eq!(plotter.position().x, 10.0);
}

#[test]
fn a_wrong_baud_rate_gives_garbage_except_over_usb() {
    for (name, question, answer) in
        [("hp7475a", "OI;", "7475A"), ("grbl", "?", "Idle"), ("ebb-3", "V\r", "EBB")]
    {
        let mut plotter = machine_with(name, |setup| setup.host_baud = Some(57_600));
        assert_eq!(plotter.blurt(question).contains(answer), name == "ebb-3");
        plotter.inject(Glitch::Reboot);
        assert!(!plotter.blurt("").contains("Grbl"));
    }
}

#[test]
fn no_jumble_of_commands_and_faults_breaks_a_machine() {
    let pieces: Vec<_> = "PD PU CI AA SC IP IW RO LT EA RA LB VS OA OC SP G0 G1 G2 G4P G92 G28 M3S M0 \
        M280S M410 N X Y Z F I R $H $J= $100= $120= $12= $22= $C $X ! ~ ? \x18 \x1b. \x1b.I \x1b.@ : \
        \rLM, \rSM, \rHM, \rSP, \rSC, \rEM, \rES\r \rCS\r 0 0, 1 1, 5, 90, - . 2147483647, 32767, , ; \n \r é"
        .split(' ')
        .collect();
    let faults = [Glitch::Reboot, Glitch::LoseByte, Glitch::CorruptByte, Glitch::Disconnect];
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut pick = |count: usize| chance.next_u64() as usize % count;
    for name in Setup::names().iter().cycle().take(150) {
        let mut plotter = machine(name);
        for _ in 0..100 {
            let text: String = (0..8).map(|_| pieces[pick(pieces.len())]).collect();
            plotter.write(format!("{text}\n").as_bytes());
            plotter.wait(0.2);
            faults.get(pick(80)).into_iter().for_each(|&fault| plotter.inject(fault));
        }
        assert!(plotter.position().is_finite(), "{name}");
    }
}
