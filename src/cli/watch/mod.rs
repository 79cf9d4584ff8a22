//! `formicary watch`: the live page, fed by a server's websocket. `sim --ui` serves the same page.

mod lease;
mod page;
mod wish;

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use html_escape::decode_html_entities;
use screeps::RoomName;

use self::lease::{Frame, Lease};
pub use self::page::{Page, Source};
pub use self::wish::{Pace, Wish};
use super::project::Project;
use super::remote::{Console, Patience, Session};

const FRAME_PATH: &str = "formicary.frame";
const RECONNECT_PAUSES: std::ops::Range<Duration> = Duration::from_secs(2)..Duration::from_secs(120);
const OTHER_RELEASE: Hopeless = Hopeless("the server runs another release of the bot: deploy this one");

/// Show a running colony on a page in your browser
///
/// It changes nothing in the game but by the orders that you give on it. While it runs, the bot spends some CPU on drawing.
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// The room to show first [default: the first nest]
    #[arg(long, value_parser = formicary::pheromone::room_name)]
    room: Option<RoomName>,
    /// The page's port on 127.0.0.1 [default: 21080, or any free one]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    patience: Patience,
}

/// A fault that connecting again would not mend.
#[derive(Debug)]
struct Hopeless(&'static str);

impl std::fmt::Display for Hopeless {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0)
    }
}

pub fn run(args: Args) -> Result<()> {
    let target = Project::find()?.target(args.target.as_deref())?;
    let connect = || -> Result<(Session, Console)> {
        let mut session = Session::open(target.host()?, args.patience)?;
        let mut console = Console::open(&mut session)?;
        console.follow_memory(&mut session, FRAME_PATH)?;
        Ok((session, console))
    };
    let first = connect()?;
    let (choose, chosen) = channel();
    let page = Page::open(args.port, Source::Server { name: target.name.clone() })?;
    page.serve(move |wish| drop(choose.send(wish)));
    let mut lease = Lease::new(args.room, first.0.address.is_official(), Instant::now());
    let (mut connection, mut pause) = (Ok(first), RECONNECT_PAUSES.start);
    loop {
        let began = Instant::now();
        let Err(fault) = connection.and_then(|(session, console)| follow(session, console, &page, &mut lease, &chosen));
        if fault.is::<Hopeless>() {
            return Err(fault);
        }
        pause = if began.elapsed() > RECONNECT_PAUSES.end { RECONNECT_PAUSES.start } else { pause };
        let words = format!("{fault:#}. Connecting again in {} s.", pause.as_secs());
        eprintln!("{words}");
        page.warn(words);
        sleep(pause);
        pause = (2 * pause).min(RECONNECT_PAUSES.end);
        connection = connect();
    }
}

fn follow(
    mut session: Session,
    mut console: Console,
    page: &Page,
    lease: &mut Lease,
    chosen: &Receiver<Wish>,
) -> Result<Infallible> {
    let shard = session.shard()?;
    loop {
        for wish in chosen.try_iter() {
            match wish {
                Wish::Room(subject) => lease.choose(subject),
                Wish::Order(order) => session.type_in_console(&order.expression())?,
                _ => {}
            }
        }
        if let Some(expression) = lease.renewal(Instant::now()) {
            session.type_in_console(&expression)?;
        }
        let output = console.next()?;
        if output.shard.as_ref().is_some_and(|from| !shard.is_empty() && *from != shard) {
            continue;
        }
        if output.error.as_ref().is_some_and(|error| error.contains("ants is not defined")) {
            return Err(anyhow!(Hopeless(
                "the active branch is not Formicary: `formicary deploy --activate` makes it so"
            )));
        }
        if output.messages.results.iter().any(|result| result.contains("too many arguments for ants.watch")) {
            return Err(anyhow!(OTHER_RELEASE));
        }
        if let Some(text) = output.memory {
            let frame = serde_json::from_str::<Frame>(&text).ok();
            if frame.as_ref().is_some_and(|frame| frame.format != formicary::console::FRAME_FORMAT) {
                return Err(anyhow!(OTHER_RELEASE));
            }
            if lease.see(frame) {
                page.show(&text);
            }
        }
        let results = output.messages.results.into_iter().filter(|result| !result.starts_with("The live page is fed"));
        for line in output.messages.log.into_iter().chain(results).chain(output.error) {
            page.note(&session.safe(&decode_html_entities(&line)));
        }
    }
}
