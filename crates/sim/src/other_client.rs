//! What someone else can do to a controller that has more than one way in.

#[derive(Clone, Copy, Debug)]
pub enum OtherClient<'a> {
    /// Real-time bytes act at once, and lines take turns with the sender's own. On Marlin,
    /// `PAUSE`, `RESUME` and `CANCEL_PRINT` stand for the entries of its menu.
    Sends(&'a str),
    /// Starts these lines as a file on the card. No port's lines are read until it ends.
    RunsFile(&'a str),
    /// Makes a mistake, of which FluidNC tells every client.
    Errs,
    /// Connects to grblHAL, which then listens to nobody else.
    TakesOver,
}
