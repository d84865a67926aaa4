//! Sheets for the game of Patterns.

mod set;
mod settings;

pub use set::{SetContents, SetTable};
pub use settings::{
    LiveMark, MasterSettings, PatternsSheets, PuzzleSettings, RecipeSettings, SetPart, SetSettings,
};

use penwalk_art::patterns::game::standings;
use penwalk_art::patterns::sheets::{DesignerSheet, DoesNotFit, Press};
use penwalk_art::patterns::{Game, Symbols, puzzle};
use penwalk_core::problem::Error;
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Layer, Sheet};

use super::Details;
use super::work::{Draft, Stage, Work};

/// More than home printers need.
const MARGIN_MM: f64 = 10.0;

/// One pen draws all the sheets' colors, unless the request names pens.
pub(super) fn draft(wanted: &PatternsSheets, work: &Work) -> Result<Draft, Error> {
    let mut draft = in_print_colors(wanted, work)?;
    let choices = work.request.layers.choices()?;
    if !choices.pens.is_empty() {
        for sheet in &mut draft.sheets {
            let inks =
                sheet.layers.drain(..).map(|ink| Layer { width_mm: work.pen_width_mm(), ..ink });
            sheet.layers =
                choices.share_out(inks.map(|ink| SourceLayer::on_sheet(0, ink)).collect());
        }
    }
    Ok(draft)
}

fn in_print_colors(wanted: &PatternsSheets, work: &Work) -> Result<Draft, Error> {
    match wanted {
        PatternsSheets::Set(settings) => {
            let (sheets, contents) =
                print(&settings.symbols, work, |press| set::sheets(settings, press))?;
            Ok(Draft { details: Details::PatternsSet(contents), ..Draft::new("Patterns", sheets) })
        }
        PatternsSheets::Puzzles(settings) => book(settings, work),
        PatternsSheets::Master(MasterSettings { seed, recipe, symbols }) => {
            print(symbols, work, |press| {
                let (seed, recipe) = (seed.unwrap_or_default(), recipe.recipe());
                let rule = recipe.make(seed).rule;
                let (game, words) =
                    (format!("seed {seed}, {}", recipe.difficulty), rule.words(symbols));
                let master = Some(rule.pattern());
                let sheet =
                    DesignerSheet { game: &game, master, rule: &words, ..Default::default() };
                Ok(Draft::new(format!("Master Pattern {seed}"), vec![press.designer_sheet(&sheet)]))
            })
        }
        PatternsSheets::Scores { games, per_page } => scores(games, *per_page, work),
        PatternsSheets::Marked(game) => print(&game.symbols, work, |press| {
            Ok(Draft::new("A game of Patterns", marked(game, None, press)?))
        }),
        PatternsSheets::Live(mark, symbols) => print(symbols, work, |press| {
            let sheet = press.live_sheet()?;
            let addition = match mark {
                LiveMark::Blank => sheet.blank(),
                LiveMark::Answer(cell, symbol) => sheet.answer(*cell, *symbol),
                LiveMark::Result(attempt, master) => sheet.result(attempt, master),
                LiveMark::Whole(attempt, master) => sheet.whole(attempt, master),
            };
            let is_addition = !matches!(mark, LiveMark::Whole(..));
            Ok(Draft { is_addition, ..Draft::new("A game of Patterns", vec![addition]) })
        }),
    }
}

/// Lets `draw` use a press for the request's paper, and passes on what that has to say.
fn print<T>(
    symbols: &Symbols,
    work: &Work,
    draw: impl FnOnce(&Press) -> Result<T, DoesNotFit>,
) -> Result<T, Error> {
    let page = work.page();
    let press = Press::new(page, work.area(page, MARGIN_MM)?, symbols.clone());
    let drawn = draw(&press).map_err(|unfit| unfit.on(page))?;
    work.warn_all(press.warnings());
    Ok(drawn)
}

fn book(settings: &PuzzleSettings, work: &Work) -> Result<Draft, Error> {
    let seed = settings.seed.unwrap_or_default();
    let count = settings.count.unwrap_or(settings::USUAL_PUZZLES).into();
    let progress = work.progress(Stage::MakingPuzzles);
    let puzzles = puzzle::book(seed, count, settings.difficulty, progress, work.cancel)?;
    let sheets = print(&settings.symbols, work, |press| Ok(press.puzzle_book(&puzzles, seed)))?;
    let details = Details::Puzzles(seed, puzzles);
    Ok(Draft { details, ..Draft::new(format!("Patterns puzzles, book {seed}"), sheets) })
}

fn scores(games: &[Game], per_page: Option<usize>, work: &Work) -> Result<Draft, Error> {
    let mut sheets = Vec::new();
    for (game, number) in games.iter().zip(1..) {
        print(&game.symbols, work, |press| {
            sheets.extend(marked(game, per_page, press)?);
            sheets.push(press.designer_sheet(&DesignerSheet {
                name: game.designer.as_deref().unwrap_or_default(),
                game: &number.to_string(),
                master: game.master,
                players: &game.players,
                ..DesignerSheet::default()
            }));
            if number > 1 && number == games.len() {
                sheets.extend(press.filled_tallies(&standings(games)));
            }
            Ok(())
        })?;
    }
    Ok(Draft::new("Patterns scores", sheets))
}

fn marked(game: &Game, per_page: Option<usize>, press: &Press) -> Result<Vec<Sheet>, DoesNotFit> {
    let sheets = game.players.iter().filter_map(|player| Some((&*player.name, player.sheet()?)));
    match (&game.master, &Vec::from_iter(sheets)[..]) {
        (Some(master), attempts @ [_, ..]) => press.marked_sheets(attempts, master, per_page),
        _ => Ok(Vec::new()),
    }
}
