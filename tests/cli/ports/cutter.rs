//! A cutter behind a real port, which hides a stall.

use super::*;

#[test]
fn a_stall_that_the_port_hides_does_not_flood_a_cutter() {
    let mut workshop = Workshop::new(&["--device", "cutter", "--once"]);
    let circle = |x: u32| format!(r#"<circle cx="{}" cy="150" r="4"/>"#, 30 + 10 * x);
    let circles: String = (0..9).map(circle).collect();
    workshop.desk.write("saw.svg", format!(r#"<svg width="297mm" height="210mm" viewBox="0 0 297 210" fill="none" stroke="black">{circles}</svg>"#));
    let sim = workshop.sim.as_mut().unwrap();
    writeln!(sim.stdin.as_mut().unwrap(), "stall").unwrap();
    let report = workshop.json(&plot("cutter"), 0);
    assert!(report["warnings"].to_string().contains("nothing proves"), "{report}");
    let said = Ran::from(workshop.sim.take().unwrap().wait_with_output().unwrap()).stderr;
    assert!(!said.contains("overflowed"), "{said}");
    workshop.run(&["plot", "saw.svg", "--optimize", "off", "-o", "plan.svg"], 0);
    let [ink, plan] = ["ink.svg", "plan.svg"].map(|name| svg_strokes(&workshop.desk.read(name)));
    assert_same_ink(&ink, &plan, 0.05);
}
