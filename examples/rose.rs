//! A Maurer rose, from 360 loose lines to a preview and a simulated plot.
#![allow(clippy::disallowed_methods)]

fn main() -> Result<(), penwalk::Error> {
    let petal = |step: u32| {
        let angle = f64::from(step * 71).to_radians();
        [angle.cos(), angle.sin()].map(|along| along * (6.0 * angle).sin())
    };
    let mut drawing = penwalk::Drawing::new("a4")?;
    drawing.use_device("hp7475a")?;
    drawing.start_layer("Rose", "crimson")?;
    for step in 0..360 {
        drawing.add_stroke([petal(step), petal(step + 1)])?;
    }
    drawing.fit(20.0)?;
    drawing.optimize();
    drawing.save("rose.png")?;
    // For a real plotter: drawing.plot("/dev/ttyUSB0", |_task| true)
    drawing.simulate()?.save("rose-ink.svg")
}
