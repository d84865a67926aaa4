//! Sheets for the game of Patterns.

mod set;

pub use set::{SetContents, SetTable};

use penwalk_art::patterns::sheets::{
    DesignerSheet, DoesNotFit, SheetMaker, make_puzzles, standings,
};
use penwalk_art::patterns::{Game, Symbols};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Layer, Sheet};

use super::Details;
use super::frame::Frame;
use super::report::{Reporter, Stage};
use super::source::{Draw, Drawn};
use crate::request::{LiveMark, MasterSettings, PatternsSheets, PuzzleSettings, USUAL_PUZZLES};

/// More than home printers need.
const MARGIN_MM: f64 = 10.0;

impl Draw for PatternsSheets {
    /// One pen draws all the sheets' colors, unless the request names pens.
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let mut drawn = Printing { frame, report }.draw(self)?;
        let choices = frame.layers.choices()?;
        if !choices.pens.is_empty() {
            for sheet in &mut drawn.sheets {
                let inks =
                    sheet.layers.drain(..).map(|ink| Layer { width_mm: frame.pen_width_mm, ..ink });
                sheet.layers =
                    choices.share_out(inks.map(|ink| SourceLayer::on_sheet(0, ink)).collect());
            }
        }
        Ok(drawn)
    }
}

/// Makes sheets in the colors that they have in print.
struct Printing<'a> {
    frame: &'a Frame<'a>,
    report: &'a Reporter<'a>,
}

impl Printing<'_> {
    fn draw(&self, wanted: &PatternsSheets) -> Result<Drawn> {
        match wanted {
            PatternsSheets::Set(settings) => {
                let (sheets, contents) =
                    self.print(&settings.symbols, |maker| set::sheets(settings, maker))?;
                Ok(Drawn {
                    details: Details::PatternsSet(contents),
                    ..Drawn::new("Patterns", sheets)
                })
            }
            PatternsSheets::Puzzles(settings) => self.book(settings),
            PatternsSheets::Master(MasterSettings { seed, recipe, symbols }) => {
                self.print(symbols, |maker| {
                    let (seed, recipe) = (seed.unwrap_or_default(), recipe.recipe());
                    let rule = recipe.make(seed).rule;
                    let (game, words) =
                        (format!("seed {seed}, {}", recipe.difficulty), rule.words(symbols));
                    let master = Some(rule.pattern());
                    let sheet =
                        DesignerSheet { game: &game, master, rule: &words, ..Default::default() };
                    Ok(Drawn::new(
                        format!("Master Pattern {seed}"),
                        vec![maker.designer_sheet(&sheet)],
                    ))
                })
            }
            PatternsSheets::Scores { games, per_page } => self.scores(games, *per_page),
            PatternsSheets::Marked(game) => self.print(&game.symbols, |maker| {
                Ok(Drawn::new("A game of Patterns", marked(game, None, maker)?))
            }),
            PatternsSheets::Live(mark, symbols) => self.print(symbols, |maker| {
                let sheet = maker.live_sheet()?;
                let addition = match mark {
                    LiveMark::Blank => sheet.blank(),
                    LiveMark::Answer(cell, symbol) => sheet.answer(*cell, *symbol),
                    LiveMark::Result(attempt, master) => sheet.result(attempt, master),
                    LiveMark::Whole(attempt, master) => sheet.whole(attempt, master),
                };
                let is_addition = !matches!(mark, LiveMark::Whole(..));
                Ok(Drawn { is_addition, ..Drawn::new("A game of Patterns", vec![addition]) })
            }),
        }
    }

    /// Lets `draw` use a maker of sheets for the request's paper, and passes on what that has to say.
    fn print<T>(
        &self,
        symbols: &Symbols,
        draw: impl FnOnce(&SheetMaker) -> Result<T, DoesNotFit>,
    ) -> Result<T> {
        let page = self.frame.page();
        let maker = SheetMaker::new(page, self.frame.area(page, MARGIN_MM)?, symbols.clone());
        let drawn = draw(&maker).map_err(|unfit| unfit.on(page))?;
        self.report.warn_all(maker.warnings());
        Ok(drawn)
    }

    fn book(&self, settings: &PuzzleSettings) -> Result<Drawn> {
        let seed = settings.seed.unwrap_or_default();
        let count = settings.count.unwrap_or(USUAL_PUZZLES).into();
        let make = |monitor: Monitor| make_puzzles(seed, count, settings.difficulty, monitor);
        let puzzles = self.report.during(Stage::MakingPuzzles, make)?;
        let sheets =
            self.print(&settings.symbols, |maker| Ok(maker.puzzle_book(&puzzles, seed)))?;
        let details = Details::Puzzles(seed, puzzles);
        Ok(Drawn { details, ..Drawn::new(format!("Patterns puzzles, book {seed}"), sheets) })
    }

    fn scores(&self, games: &[Game], per_page: Option<usize>) -> Result<Drawn> {
        let mut sheets = Vec::new();
        for (game, number) in games.iter().zip(1..) {
            self.print(&game.symbols, |maker| {
                sheets.extend(marked(game, per_page, maker)?);
                sheets.push(maker.designer_sheet(&DesignerSheet {
                    name: game.designer.as_deref().unwrap_or_default(),
                    game: &number.to_string(),
                    master: game.master,
                    players: &game.players,
                    ..DesignerSheet::default()
                }));
                if number > 1 && number == games.len() {
                    sheets.extend(maker.filled_tallies(&standings(games)));
                }
                Ok(())
            })?;
        }
        Ok(Drawn::new("Patterns scores", sheets))
    }
}

fn marked(
    game: &Game,
    per_page: Option<usize>,
    maker: &SheetMaker,
) -> Result<Vec<Sheet>, DoesNotFit> {
    let sheets = game.players.iter().filter_map(|player| Some((&*player.name, player.sheet()?)));
    match (&game.master, &Vec::from_iter(sheets)[..]) {
        (Some(master), attempts @ [_, ..]) => maker.marked_sheets(attempts, master, per_page),
        _ => Ok(Vec::new()),
    }
}
