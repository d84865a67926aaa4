//! The routes that move nothing. A worker holds one plan, and is canceled by being ended.

use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use penwalk_core::cancel::Cancel;
use penwalk_engine::pipeline::Source;
use penwalk_engine::settings;
use penwalk_studio::admit::{Admitted, Settings};
use penwalk_studio::desk::{Desk, Naming};
use penwalk_studio::drawings::{Drawings, Previewing, for_a_plot};
use penwalk_studio::plan::{Ask, Facts, Keys, Planned, Planner, Progress};
use penwalk_studio::plotter::Choice;
use penwalk_studio::refusal::{Refusal, Result, read_json};
use penwalk_studio::{doodle, game};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::page::{self, Letter, Request};

const PROGRESS_PERIOD: Duration = Duration::from_millis(150);

struct Worker {
    desk: Desk,
    choice: Choice,
    /// With its key.
    plan: RefCell<Option<(String, Arc<HeldPlan>)>>,
}

struct HeldPlan {
    facts: Facts,
    planner: Mutex<Planner>,
}

pub(crate) fn serve(desk: Desk) -> ! {
    let mut worker = Worker { desk, choice: Choice::default(), plan: None.into() };
    loop {
        if let Some(Letter::Request(request)) = page::next_letter(Duration::from_secs(3600)) {
            worker.choice = request.choice.clone();
            page::answer(request.id, worker.answer(&request));
        }
    }
}

impl Worker {
    fn answer(&self, Request { route, query, is_post, body, .. }: &Request) -> Result<Vec<u8>> {
        let (desk, cancel) = (&self.desk, &Cancel::default());
        let text = |json: Value| json.to_string().into_bytes();
        let previewed = |settings| -> Result<Admitted> {
            Ok(read_query::<Previewing>(query)?.apply(self.admit(settings)?))
        };
        let key = |admitted: Admitted| {
            let has_files = admitted.task.upload.is_some() || !admitted.task.others.is_empty();
            text(json!({ "key": Keys::new(&desk.store, &admitted).wanted, "has_files": has_files }))
        };
        Ok(match (is_post, &Vec::from_iter(route.split('/'))[..]) {
            (false, ["declared"]) => text(json!(settings::all())),
            (false, ["catalog"]) => text(desk.catalog()),
            (false, ["recent"]) => text(desk.recent_drawings()?),
            (false, ["recent", id, "picture"]) => desk.thumbnail(id)?,
            (false, ["drawings", id, "picture"]) => all_of(desk.photograph(id)?)?,
            (false, ["drawings", id, "text"]) => text(desk.text(id)?),
            (true, ["drawings"]) => {
                let naming: Naming = read_query(query)?;
                text(desk.take_upload(naming, Cursor::new(body), body.len())?)
            }
            (true, ["recent", id, change]) => {
                text(desk.change_recent(id, change).inspect(|_| self.announce_recent())?)
            }
            (true, ["patterns", task]) => text(game::answer(task, read_json(body)?)?),
            (true, ["doodle", "drawing"]) => text(doodle::drawing(desk, read_json(body)?)?),
            (true, ["doodle", task]) => doodle::answer(task, read_json(body)?)?.into_bytes(),
            // By these the page finds the worker that holds a plan, or that can make it.
            (true, ["key", "plots"]) => key(self.admit(for_a_plot(read_json(body)?)?.0)?),
            (true, ["key", _]) => key(previewed(read_json(body)?)?),
            (true, ["layers"]) => {
                let task = self.admit(read_json(body)?)?.task;
                Planner::new(&desk.store, &desk.recent, task).answer(&Ask::Layers, |_| {})?
            }
            (true, ["previews"]) => {
                let plan = self.plan(&previewed(read_json(body)?)?, cancel, &|_| {})?;
                all_of(plan.ask(&Ask::Preview)?)?
            }
            (true, ["downloads"]) => {
                all_of(self.download(read_json(body)?, read_query(query)?, cancel)?)?
            }
            (true, ["recent"]) => text(self.keep(read_json(body)?, read_query(query)?, cancel)?),
            (true, ["plots"]) => {
                let (prepared, plot) = self.prepare(read_json(body)?, cancel, &|_| {})?;
                all_of(Cursor::new(format!("{}\n", json!(prepared))).chain(plot))?
            }
            _ => return Err(Refusal::no_route()),
        })
    }
}

impl Drawings for Worker {
    fn desk(&self) -> &Desk {
        &self.desk
    }

    fn choice(&self) -> Choice {
        self.choice.clone()
    }

    fn admit(&self, settings: Settings) -> Result<Admitted> {
        let admitted = self.desk.allowed.admit(settings, self.choice())?;
        match admitted.task.request.source {
            // The plotter's worker would have to read it, and has no readers.
            Source::Verbatim(_) => {
                Err(Refusal::usage("only the installed penwalk sends a file as it is"))
            }
            _ => Ok(admitted),
        }
    }

    /// The page hears of all progress, and knows who waits for it.
    fn plan(
        &self,
        admitted: &Admitted,
        _: &Cancel,
        _: &dyn Fn(Progress),
    ) -> Result<Arc<dyn Planned>> {
        let Desk { store, recent, .. } = &self.desk;
        let (keys, mut held) = (Keys::new(store, admitted), self.plan.borrow_mut());
        if let Some((_, plan)) = held.as_ref().filter(|(key, _)| *key == keys.wanted) {
            return Ok(plan.clone());
        }
        *held = None;
        page::tell(&json!({ "type": "holds", "key": null, "is_large": false }), &[]);
        let mut planner = Planner::new(store, recent, admitted.task.clone());
        let told_at = Mutex::new(page::now());
        let facts = planner.answer(&Ask::Facts, |progress| {
            let mut told_at = told_at.lock().unwrap_or_else(PoisonError::into_inner);
            if page::now() >= *told_at + PROGRESS_PERIOD {
                *told_at = page::now();
                page::tell(&json!({ "type": "progress", "progress": progress }), &[]);
            }
        });
        let plan = Arc::new(HeldPlan { facts: read_json(&facts?)?, planner: planner.into() });
        let key = keys.of(&plan.facts);
        page::tell(&json!({ "type": "holds", "key": key, "is_large": plan.facts.is_large() }), &[]);
        Ok(held.insert((key, plan)).1.clone())
    }

    fn announce_recent(&self) {
        page::tell(&json!({ "type": "recent_changed" }), &[]);
    }
}

impl Planned for HeldPlan {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn ask(&self, ask: &Ask) -> Result<Box<dyn Read + Send>> {
        let mut planner = self.planner.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Box::new(Cursor::new(planner.answer(ask, |_| {})?)))
    }
}

fn read_query<T: DeserializeOwned>(query: &str) -> Result<T> {
    serde_urlencoded::from_str(query).map_err(|error| Refusal::usage(error.to_string()))
}

fn all_of(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes).map_err(|_| Refusal::broken())
}
